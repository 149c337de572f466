import {promisify} from 'node:util';
import {brotliDecompress, constants, gunzip, inflate, inflateRaw} from 'node:zlib';

/** A browser shows what it could inflate, so a missing trailer or an empty body is no error. */
function decompress(coding: string, bytes: Buffer, maxOutputLength: number): Promise<Buffer> | Buffer {
  const options = {maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH};
  if (coding === 'gzip' || coding === 'x-gzip') return promisify(gunzip)(bytes, options);
  // Some servers leave out the zlib header, whose first byte always ends in 8.
  if (coding === 'deflate') return promisify((bytes[0] ?? 0) % 16 === 8 ? inflate : inflateRaw)(bytes, options);
  if (coding !== 'br') return bytes;
  return promisify(brotliDecompress)(bytes, {maxOutputLength, finishFlush: constants.BROTLI_OPERATION_FLUSH});
}

const MOST_CODINGS = 3;

/** A reply's body, decompressed. Reading stops once `limit` is passed, and inflating throws there. */
export async function readBody(body: AsyncIterable<Buffer>, encoding: string, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) return Buffer.concat(chunks);
  }
  let bytes: Buffer = Buffer.concat(chunks);
  for (const coding of encoding.toLowerCase().split(',').reverse().slice(0, MOST_CODINGS)) {
    bytes = await decompress(coding.trim(), bytes, limit);
  }
  return bytes;
}
