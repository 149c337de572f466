import {fork} from 'node:child_process';
import {on} from 'node:events';
import {getPriority, setPriority} from 'node:os';
import {text} from 'node:stream/consumers';
import type {UploadPreview} from '../../../zero-schema/sheets/import/verbs.ts';
import type {ReadOptions} from '../../../zero-schema/sheets/tables/reading.ts';
import {TableError} from '../tables/table-error.ts';
import type {ReaderMessage} from './reader-process.ts';
import type {PieceReader} from './reading-pieces.ts';

const [NICENESS, NICEST] = [5, 19];
const OUT_OF_MEMORY = /out of memory|allocation failed|bad_alloc/i;

/**
 * Does `readPieces` in a process of its own, which gives way to people's edits, returns its memory when it ends, and
 * cannot take the server down with it.
 */
export async function readApart(
  file: {size: number; partAt(start: number): Promise<Uint8Array>},
  options: ReadOptions,
  {onPiece, onProgress}: PieceReader,
): Promise<UploadPreview> {
  const {readerPath} = await import('./reader-process.ts');
  const execArgv = process.execArgv.filter(flag => flag.startsWith('--max-old-space-size='));
  const reader = fork(readerPath, [String(file.size), JSON.stringify(options)], {
    execArgv,
    silent: true,
    serialization: 'advanced',
  });
  try {
    const messages = on(reader, 'message', {close: ['close']}) as AsyncIterable<[ReaderMessage]>;
    const {pid, stderr} = reader;
    if (!pid || !stderr) throw new Error('The process that reads files could not be started.');
    setPriority(pid, Math.min(getPriority() + NICENESS, NICEST));
    const complaint = text(stderr).catch(String);
    for await (const [message] of messages) {
      if ('refusal' in message) throw new TableError(message.refusal);
      if ('preview' in message) return message.preview;
      if ('piece' in message) await onPiece(message.piece);
      else if ('rowsRead' in message) onProgress?.(message.rowsRead);
      // A reader that has died says why in its complaint.
      else reader.send(await file.partAt(message.wantsPartAt), () => {});
    }
    const cause = await complaint;
    if (OUT_OF_MEMORY.test(cause))
      throw new TableError('This server has too little memory to read this file. Split it into parts.');
    throw new Error('The process that reads files ended early.', {cause});
  } finally {
    reader.kill();
  }
}
