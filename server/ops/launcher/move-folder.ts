import {
  chmodSync,
  closeSync,
  copyFileSync,
  existsSync,
  fsyncSync,
  lchownSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  unlinkSync,
} from 'node:fs';
import {dirname, join} from 'node:path';
import {isRoot} from './programs.js';

/** Between file systems a move is a copy. These names say how far it got, so it can be cut off at any point. */
const stagesOf = (from: string, to: string): Record<'partial' | 'whole' | 'retired', string> => ({
  partial: `${to}.partial`,
  whole: `${to}.whole`,
  retired: `${from}.moved`,
});

const remove = (path: string): void => rmSync(path, {recursive: true, force: true});

function flush(path: string): void {
  const handle = openSync(path, 'r');
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}

function renameDurably(from: string, to: string): void {
  renameSync(from, to);
  flush(dirname(to));
}

/** Node's `cpSync` neither keeps owners, which root's Postgres needs, nor waits for the disk. */
function copyDurably(from: string, to: string): void {
  const stats = lstatSync(from);
  if (stats.isDirectory()) {
    mkdirSync(to, {mode: 0o700});
    for (const name of readdirSync(from)) copyDurably(join(from, name), join(to, name));
    chmodSync(to, stats.mode);
  } else if (stats.isSymbolicLink()) symlinkSync(readlinkSync(from), to);
  else copyFileSync(from, to);
  if (isRoot) lchownSync(to, stats.uid, stats.gid);
  if (!stats.isSymbolicLink()) flush(to);
}

/** Completes a move that was cut off after its original was given up. Before that point, the original still counts. */
export function finishMove(from: string, to: string): void {
  const {whole, retired} = stagesOf(from, to);
  if (existsSync(whole) && (existsSync(retired) || !existsSync(from))) renameDurably(whole, to);
  if (existsSync(to)) remove(retired);
}

/** Moves a folder that nothing is using to a place that is free. */
export function moveFolder(from: string, to: string): void {
  if (lstatSync(from).isSymbolicLink()) {
    // Someone chose where the data lies, so only the link moves.
    symlinkSync(realpathSync(from), to);
    unlinkSync(from);
    return;
  }
  const {partial, whole, retired} = stagesOf(from, to);
  const dropCopies = (): void => {
    // Renamed first, since half of a whole copy must never pass for one.
    remove(partial);
    if (existsSync(whole)) renameSync(whole, partial);
    remove(partial);
  };
  dropCopies();
  try {
    renameSync(from, to);
    return;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
  }
  try {
    copyDurably(from, partial);
    renameDurably(partial, whole);
    renameDurably(from, retired);
  } catch (error) {
    if (existsSync(from)) dropCopies();
    throw error;
  }
  finishMove(from, to);
}
