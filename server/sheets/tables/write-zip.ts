import {promisify} from 'node:util';
import {constants, crc32, deflateRaw, deflateRawSync} from 'node:zlib';
import {Zip, type ZipInputFile} from 'fflate';

const DEFLATED = 8;
/** A flushed piece ends on a byte and is not the last, so pieces that were packed apart join into one stream. */
const PACKING = {level: 1, finishFlush: constants.Z_SYNC_FLUSH, chunkSize: 2 ** 20};
const LAST_PIECE = deflateRawSync('');

const deflate = promisify(deflateRaw);

/** A zip archive, a piece at a time. zlib packs each piece on another thread while the next is being made. */
export async function* zipped(parts: {path: string; pieces: AsyncIterable<Buffer>}[]): AsyncIterable<Uint8Array> {
  const ready: Uint8Array[] = [];
  const archive = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  for (const {path, pieces} of parts) {
    const file: ZipInputFile = {filename: path, compression: DEFLATED, size: 0, crc: 0};
    archive.add(file);
    let packing: ReturnType<typeof deflate> | undefined;
    for await (const piece of pieces) {
      if (piece.length === 0) continue;
      file.size += piece.length;
      file.crc = crc32(piece, file.crc);
      if (packing) file.ondata?.(null, await packing, false);
      packing = deflate(piece, PACKING);
      yield* ready.splice(0);
    }
    if (packing) file.ondata?.(null, await packing, false);
    file.ondata?.(null, LAST_PIECE, true);
  }
  archive.end();
  yield* ready;
}
