import {buffer} from 'node:stream/consumers';
import {promisify} from 'node:util';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {readTable} from '../tables/read-table.ts';
import {type Piece, piecesOf} from './reading-pieces.ts';

export type ReaderMessage = {piece: Piece} | {refusal: string};

/** Wherever the build has put this module. */
export const readerPath: string = import.meta.filename;

/** Takes a file on standard input and its options as an argument, and sends its pieces to the parent process. */
async function main(send: (message: ReaderMessage) => Promise<unknown>): Promise<void> {
  try {
    const table = await readTable(await buffer(process.stdin), JSON.parse(process.argv[2] ?? '{}'));
    for (const piece of piecesOf(table)) await send({piece});
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await send({refusal: error.message});
  }
}

if (process.argv[1] === readerPath && process.send) void main(promisify(process.send.bind(process)));
