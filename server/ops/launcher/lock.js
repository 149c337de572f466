import {linkSync, mkdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {dirname} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {identify, isAlive} from './process-identity.js';

/** @param {string} file @returns {number | undefined} The id of the living process that holds this lock. */
export function lockHolder(file) {
  try {
    const holder = JSON.parse(readFileSync(file, 'utf8'));
    return isAlive(holder) ? holder.pid : undefined;
  } catch {
    return undefined;
  }
}

/** A link appears whole or not at all, so nobody reads a half-written lock. @param {string} file */
function create(file) {
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, JSON.stringify(identify(process.pid)));
  try {
    linkSync(draft, file);
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
    return false;
  } finally {
    rmSync(draft);
  }
}

/**
 * Takes a lock that is free or whose holder has died.
 * @param {string} file
 * @returns {(() => void) | undefined} What releases it; nothing when someone else holds it.
 */
export function tryLock(file) {
  mkdirSync(dirname(file), {recursive: true});
  const release = () => rmSync(file, {force: true});
  if (create(file)) return release;
  if (lockHolder(file)) return undefined;
  // Only one process at a time may clear a stale lock, or the second would clear the first one's new lock.
  const releaseTakeover = tryLock(`${file}.takeover`);
  if (!releaseTakeover) return undefined;
  try {
    if (lockHolder(file)) return undefined;
    release();
    return create(file) ? release : undefined;
  } finally {
    releaseTakeover();
  }
}

/**
 * Does `work` unless `isDone`. Of several processes that ask at once, one works and the others wait for it.
 * @param {string} lockFile
 * @param {() => boolean} isDone
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function doOnce(lockFile, isDone, work) {
  while (!isDone()) {
    const release = tryLock(lockFile);
    if (release) {
      try {
        if (!isDone()) await work();
        return;
      } finally {
        release();
      }
    }
    await sleep(100);
  }
}
