import {fork} from 'node:child_process';
import {on} from 'node:events';
import {getPriority, setPriority} from 'node:os';
import {text} from 'node:stream/consumers';
import {pipeline} from 'node:stream/promises';
import type {ReadOptions} from '../../../zero-schema/sheets/tables/reading.ts';
import {TableError} from '../tables/table-error.ts';
import type {ReaderMessage} from './reader-process.ts';
import {type Piece, PREVIEW_PIECE} from './reading-pieces.ts';

const [NICENESS, NICEST] = [5, 19];
const READER_GONE = ['EPIPE', 'ECONNRESET', 'ERR_STREAM_PREMATURE_CLOSE'];
const OUT_OF_MEMORY = /out of memory|allocation failed|bad_alloc/i;

/**
 * Reads a table in a process of its own, which gives way to people's edits, returns its memory when it ends, and
 * cannot take the server down with it.
 */
export async function* readApart(bytes: AsyncIterable<Uint8Array>, options: ReadOptions): AsyncGenerator<Piece> {
  const {readerPath} = await import('./reader-process.ts');
  const execArgv = process.execArgv.filter(flag => flag.startsWith('--max-old-space-size='));
  const reader = fork(readerPath, [JSON.stringify(options)], {execArgv, silent: true, serialization: 'advanced'});
  try {
    const messages = on(reader, 'message', {close: ['close']}) as AsyncIterable<[ReaderMessage]>;
    const {pid, stdin, stderr} = reader;
    if (!pid || !stdin || !stderr) throw new Error('The process that reads files could not be started.');
    setPriority(pid, Math.min(getPriority() + NICENESS, NICEST));
    const complaint = text(stderr).catch(String);
    await pipeline(bytes, stdin).catch(error => {
      if (!READER_GONE.includes(error.code)) throw error;
    });
    for await (const [message] of messages) {
      if ('refusal' in message) throw new TableError(message.refusal);
      yield message.piece;
      if (message.piece[0] === PREVIEW_PIECE) return;
    }
    const cause = await complaint;
    if (OUT_OF_MEMORY.test(cause))
      throw new TableError('This server has too little memory to read this file. Split it into parts.');
    throw new Error('The process that reads files ended early.', {cause});
  } finally {
    reader.kill();
  }
}
