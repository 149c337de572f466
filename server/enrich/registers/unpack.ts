import {Gunzip, Unzip, UnzipInflate} from 'fflate';
import {MAX_REGISTER_BYTES} from '../../../zero-schema/enrich/registers/limits.ts';
import {isZip} from '../../sheets/tables/other-formats.ts';
import {TableError} from '../../sheets/tables/table-error.ts';
import {tooLarge} from './files.ts';

/** Deflate gains a thousandfold at most, so this bounds what one step can unpack to. */
const STEP_BYTES = 16 * 1024;
const TABLE_FILE = /^(?!__MACOSX|.*readme).*\.(?:csv|tsv|txt|tab|json)$/i;

export type Bytes = AsyncIterable<Uint8Array>;
type Unpacker = {push(bytes: Uint8Array, isLast: boolean): void};

/** The first bytes of a stream, at least `size` of them if it has as many, and the whole stream again. */
export async function peek(bytes: Bytes, size: number): Promise<{head: Buffer; isWhole: boolean; all: Bytes}> {
  const rest = bytes[Symbol.asyncIterator]();
  const parts: Uint8Array[] = [];
  let isWhole = false;
  for (let length = 0; length < size && !isWhole; ) {
    const next = await rest.next();
    if (next.done) isWhole = true;
    else length += parts[parts.push(next.value) - 1]?.length ?? 0;
  }
  const head = Buffer.concat(parts);
  async function* all(): AsyncGenerator<Uint8Array> {
    yield head;
    yield* {[Symbol.asyncIterator]: () => rest};
  }
  return {head, isWhole, all: all()};
}

export const isWorkbook = (head: Buffer): boolean =>
  isZip(head) && /^(?:\[Content_Types\]|_rels\/|docProps\/|xl\/|mimetype)/.test(head.toString('latin1', 30, 50));

function onlyTableIn(give: (bytes: Uint8Array) => void): Unpacker {
  let tables = 0;
  const archive = new Unzip(file => {
    if (TABLE_FILE.test(file.name) && ++tables > 1)
      throw new TableError('This zip file holds several tables. Unpack it, and choose the ones to load.');
    const isWanted = TABLE_FILE.test(file.name);
    file.ondata = (error, bytes) => {
      if (error) throw error;
      if (isWanted) give(bytes);
    };
    file.start();
  });
  archive.register(UnzipInflate);
  return {
    push(bytes, isLast) {
      archive.push(bytes, isLast);
      if (isLast && tables === 0) throw new TableError('This zip file holds no CSV or text file.');
    },
  };
}

/** A file's own bytes, or those of the one table in a zip or gzip file. */
export async function* unpacked(head: Buffer, bytes: Bytes): AsyncGenerator<Uint8Array> {
  const isGzip = head[0] === 0x1f && head[1] === 0x8b;
  if (!isGzip && !isZip(head)) return yield* bytes;
  const ready: Uint8Array[] = [];
  let total = 0;
  function give(part: Uint8Array): void {
    total += part.length;
    ready.push(part);
  }
  const unpacker = isGzip ? new Gunzip(give) : onlyTableIn(give);
  function step(part: Uint8Array, isLast: boolean): Uint8Array[] {
    try {
      unpacker.push(part, isLast);
    } catch (cause) {
      throw cause instanceof TableError
        ? cause
        : new TableError('This file is damaged or cut short. Download it again.', {cause});
    }
    if (total > MAX_REGISTER_BYTES) throw tooLarge();
    return ready.splice(0);
  }
  for await (const part of bytes) {
    for (let start = 0; start < part.length; start += STEP_BYTES)
      yield* step(part.subarray(start, start + STEP_BYTES), false);
  }
  yield* step(new Uint8Array(), true);
}
