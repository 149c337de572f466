import {createReadStream} from 'node:fs';
import {stat} from 'node:fs/promises';
import {pipeline} from 'node:stream/promises';
import {createGunzip} from 'node:zlib';
import {refuseNewer} from '../../core/database/migrations.ts';
import {END_OF_TABLE, LINE_FEED, type Manifest, ManifestSchema, type OnProgress} from './format.ts';

const PIECE_BYTES = 2 ** 20;
const LAST_LINE = Buffer.from(`${END_OF_TABLE}\n`);

/** The file's text in pieces of whole lines. */
async function* piecesOf(file: string, onProgress?: OnProgress): AsyncGenerator<Buffer> {
  let begun: Buffer[] = [];
  try {
    const {size} = await stat(file);
    const unzipped = createGunzip({chunkSize: PIECE_BYTES});
    // A failure of either stream also ends the loop below, which reports it.
    pipeline(createReadStream(file, {highWaterMark: PIECE_BYTES}), unzipped).catch(() => {});
    for await (const bytes of unzipped as AsyncIterable<Buffer>) {
      const end = bytes.lastIndexOf(LINE_FEED) + 1;
      if (end > 0) {
        yield Buffer.concat([...begun, bytes.subarray(0, end)]);
        begun = [];
      }
      begun.push(bytes.subarray(end));
      onProgress?.(unzipped.bytesWritten / size);
    }
  } catch (error) {
    throw new Error(`${file} cannot be read as a Winnow backup (${error instanceof Error ? error.message : error}).`);
  }
}

/** Reads to the end, where the checksum is, so that damage is reported as damage and not as a strange row. */
export async function readManifest(file: string): Promise<Manifest> {
  let first: string | undefined;
  for await (const piece of piecesOf(file)) first ??= piece.toString('utf8', 0, piece.indexOf(LINE_FEED));
  const manifest = ManifestSchema.safeParse(first?.startsWith('{"winnowBackup"') && JSON.parse(first)).data;
  if (!manifest) throw new Error(`${file} is not a backup that this Winnow knows how to read.`);
  refuseNewer(manifest.migrations, 'backup');
  return manifest;
}

/** Where a table's last line begins. A row can end with the same characters. */
function endOfTable(lines: Buffer): number {
  let at = lines.indexOf(LAST_LINE);
  while (at > 0 && lines[at - 1] !== LINE_FEED) at = lines.indexOf(LAST_LINE, at + 1);
  return at;
}

/** Every table's rows as COPY text, a piece at a time. */
export async function* readRows(
  file: string,
  {tables}: Manifest,
  onProgress?: OnProgress,
): AsyncGenerator<{table: string; rows: Buffer}> {
  const left = tables.map(({name}) => name);
  let isFirst = true;
  for await (const piece of piecesOf(file, onProgress)) {
    let lines = isFirst ? piece.subarray(piece.indexOf(LINE_FEED) + 1) : piece;
    isFirst = false;
    while (left[0] && lines.length > 0) {
      const end = endOfTable(lines);
      if (end !== 0) yield {table: left[0], rows: end < 0 ? lines : lines.subarray(0, end)};
      if (end < 0) break;
      lines = lines.subarray(end + LAST_LINE.length);
      left.shift();
    }
  }
  if (left.length > 0) throw new Error('The backup ends in the middle of a table.');
}
