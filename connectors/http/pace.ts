import {setTimeout as sleep} from 'node:timers/promises';

/** Resolves when it is this caller's turn at a host, and keeps the next caller away for `intervalMs`. */
export type Pace = (host: string, intervalMs: number, signal?: AbortSignal) => Promise<void>;

/** A pace that holds within one process. */
export function createMemoryPace(): Pace {
  const freeAt = new Map<string, number>();
  return async (host, intervalMs, signal) => {
    const now = performance.now();
    for (const [other, time] of freeAt) if (time <= now) freeAt.delete(other);
    const turn = freeAt.get(host) ?? now;
    freeAt.set(host, turn + intervalMs);
    if (turn > now) await sleep(turn - now, undefined, {signal});
  };
}
