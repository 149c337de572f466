import {once} from 'node:events';
import {promisify} from 'node:util';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {UploadPreview} from '../../../zero-schema/sheets/import/verbs.ts';
import {fileInParts} from '../tables/table-file.ts';
import {type Piece, readPieces} from './reading-pieces.ts';

export type ReaderMessage =
  {wantsPartAt: number} | {rowsRead: number} | {piece: Piece} | {preview: UploadPreview} | {refusal: string};

/** Wherever the build has put this module. */
export const readerPath: string = import.meta.filename;

const PROGRESS_MS = 500;

/** Takes a file's size and options as arguments, asks the parent process for its parts, and sends back its pieces. */
async function main(send: (message: ReaderMessage) => Promise<unknown>): Promise<void> {
  const [size, options = '{}'] = process.argv.slice(2);
  const file = fileInParts(Number(size), async start => {
    const [[part]] = await Promise.all([once(process, 'message'), send({wantsPartAt: start})]);
    return part;
  });
  let reportedAt = Date.now();
  function onProgress(rowsRead: number): void {
    if (Date.now() - reportedAt < PROGRESS_MS) return;
    reportedAt = Date.now();
    void send({rowsRead});
  }
  try {
    await send({preview: await readPieces(file, JSON.parse(options), {onProgress, onPiece: piece => send({piece})})});
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await send({refusal: error.message});
  }
}

if (process.argv[1] === readerPath && process.send) void main(promisify(process.send.bind(process)));
