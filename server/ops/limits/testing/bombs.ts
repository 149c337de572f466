import {constants, deflateRawSync} from 'node:zlib';
import {Zip, ZipPassThrough} from 'fflate';

export const MEGABYTE = 2 ** 20;

const LAST_BLOCK = Buffer.from([3, 0]);
const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3]);

/** Deflated spaces. A flushed block stands by itself, so one is repeated and the whole is never in memory. */
function deflatedSpaces(megabytes: number) {
  const block = deflateRawSync(Buffer.alloc(MEGABYTE, ' '), {finishFlush: constants.Z_FULL_FLUSH});
  return Buffer.concat([...Array(megabytes).fill(block), LAST_BLOCK]);
}

/** Its checksum is wrong, which only a reader that unpacked all of it could tell. */
export const gzipBomb = (megabytes: number) => Buffer.concat([GZIP_HEADER, deflatedSpaces(megabytes), Buffer.alloc(8)]);

/** An archive with these small files, and one that unpacks to `megabytes` but says that it holds `declared` bytes. */
export function zipBomb(small: Record<string, Uint8Array>, filename: string, megabytes: number, declared: number) {
  const parts: Uint8Array[] = [];
  const zip = new Zip((_, part) => parts.push(part));
  for (const [name, bytes] of Object.entries(small).filter(([name]) => name !== filename)) {
    const file = new ZipPassThrough(name);
    zip.add(file);
    file.push(bytes, true);
  }
  const bomb = {filename, size: declared, crc: 0, compression: 8};
  zip.add(bomb);
  bomb.ondata(null, deflatedSpaces(megabytes), true);
  zip.end();
  return Buffer.concat(parts);
}
