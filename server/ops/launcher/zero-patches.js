// Calls that are added to Zero's code as it is loaded, where Zero has no setting for what Winnow needs.
import {existsSync, readFileSync} from 'node:fs';

/** @typedef {{file: string, imports?: string, before: string, call: string}} Patch */

export const ZERO_CACHE_SOURCE = new URL('../../zero-cache/src/', import.meta.resolve('@rocicorp/zero'));

const WITH_PACING = `import {pacing} from ${JSON.stringify(new URL('pacing.js', import.meta.url).href)};`;

/** @type {Patch[]} */
export const PATCHES = [
  // Zero's own pacing would hold back the person who made a change along with everybody else.
  {
    file: 'services/view-syncer/view-syncer.js',
    imports: WITH_PACING,
    before: 'if (this.#pacer && this.#batchTimeMs !== void 0) await',
    call: 'await pacing.afterTurn(this.id);',
  },
  {
    file: 'services/mutagen/pusher.js',
    imports: WITH_PACING,
    before: 'if (connCtx) this.#pusher.enqueuePush(',
    call: 'pacing.acted(this.id);',
  },
  // Node goes on reading a socket that it has handed to another process, and drops what it reads, until the other has
  // answered. On a busy machine that can be a browser's first message, without which it is connected but never synced.
  {
    file: 'types/websocket-handoff.js',
    before: 'sender.send(data, socket);',
    call: 'socket?._handle?.readStop();',
  },
  // Closing runs `PRAGMA optimize`, which would wait five seconds for the replica's write lock. The lock's holder is
  // waiting for the rest of a transaction from this very process, so all sync would stop for that long.
  {
    file: 'services/change-streamer/replica-poller.js',
    before: 'db.close();',
    call: 'db.pragma("busy_timeout = 0");',
  },
];

/** Throws unless every patch has its place, once, in the Zero at `source`. @param {URL} source @returns {void} */
export function checkPatchesFit(source = ZERO_CACHE_SOURCE) {
  const unfit = PATCHES.filter(({file, before}) => {
    const url = new URL(file, source);
    return !existsSync(url) || readFileSync(url, 'utf8').split(before).length !== 2;
  });
  if (unfit.length === 0) return;
  throw new Error(
    `The installed @rocicorp/zero is not the release that Winnow was made for: ${unfit.map(({file}) => file).join(' and ')} cannot be patched. Run "npm ci", or install Winnow again.`,
  );
}
