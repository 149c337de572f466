import {readdirSync, readFileSync} from 'node:fs';
import {setTimeout as sleep} from 'node:timers/promises';

type Process = {pid: number; parent: number; ticks: number; pages: number};

const PAGE_BYTES = 4096;
export const MEGABYTE = 1024 * 1024;

function readProcess(pid: string): Process[] {
  try {
    const fields = (readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1) ?? '').split(' ').map(Number);
    const [parent = 0, user = 0, system = 0, pages = 0] = [1, 11, 12, 21].map(index => fields[index]);
    return [{pid: Number(pid), parent, ticks: user + system, pages}];
  } catch {
    return [];
  }
}

/** Some processes with all that they have started. */
function families(pids: readonly number[]): Process[] {
  const all = readdirSync('/proc').flatMap(name => (/^\d+$/.test(name) ? readProcess(name) : []));
  const found = all.filter(({pid}) => pids.includes(pid));
  for (const {pid} of found) found.push(...all.filter(({parent}) => parent === pid));
  return found;
}

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

export const residentMegabytes = (pids: readonly number[]): number =>
  (total(families(pids).map(({pages}) => pages)) * PAGE_BYTES) / MEGABYTE;

/** Waits until all that the benchmark has started is at rest, so that one measure's leftovers do not slow the next. */
export async function settle(): Promise<void> {
  const ticks = (): number => total(families([process.pid]).map(each => (each.pid === process.pid ? 0 : each.ticks)));
  for (let tries = 0, calm = 0; tries < 400 && calm < 2; tries++) {
    const before = ticks();
    await sleep(300);
    // A tick is 10 ms, so this is a fifth of one core.
    calm = Math.abs(ticks() - before) <= 6 ? calm + 1 : 0;
  }
}
