import {createReadStream} from 'node:fs';
import {readFile, stat} from 'node:fs/promises';

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A file that can be gone through any number of times, without being in memory. */
export type TableFile = {size: number; bytes(): Bytes};

export const fileInMemory = (bytes: Uint8Array): TableFile => ({size: bytes.length, bytes: () => [bytes]});

/** `partAt` is asked for 0, and then for where each part ended. */
export const fileInParts = (size: number, partAt: (start: number) => Promise<Uint8Array>): TableFile => ({
  size,
  async *bytes() {
    for (let start = 0; start < size; ) {
      const part = await partAt(start);
      start += part.length;
      yield part;
    }
  },
});

export async function fileOnDisk(path: string): Promise<TableFile> {
  const found = await stat(path);
  // A pipe can be read only once.
  if (!found.isFile()) return fileInMemory(await readFile(path));
  return {size: found.size, bytes: () => createReadStream(path, {highWaterMark: 2 ** 20})};
}

/** The first `size` bytes, or all if there are fewer. */
export async function firstBytes(bytes: Bytes, size: number): Promise<Buffer> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const part of bytes) {
    parts.push(part);
    length += part.length;
    if (length >= size) break;
  }
  return Buffer.concat(parts, Math.min(length, size));
}
