import {readdirSync, readFileSync} from 'node:fs';
import {setTimeout as sleep} from 'node:timers/promises';
import {say} from '../../../server/ops/launcher/say.js';

type Process = {pid: number; parent: number; ticks: number; pages: number};

const PAGE_BYTES = 4096;
const TICK_MS = 10;
export const MEGABYTE = 1024 * 1024;

export const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

function readProcess(pid: string): Process[] {
  try {
    const fields = (readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1) ?? '').split(' ').map(Number);
    // The ticks include those of children that have ended.
    return [{pid: Number(pid), parent: fields[1] ?? 0, ticks: total(fields.slice(11, 15)), pages: fields[21] ?? 0}];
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

export const residentMegabytes = (pids: readonly number[]): number =>
  (total(families(pids).map(({pages}) => pages)) * PAGE_BYTES) / MEGABYTE;

/** The processor time that some processes, with those that they started, have had so far. */
export const processorMs = (pids: readonly number[]): number => total(families(pids).map(({ticks}) => ticks)) * TICK_MS;

export const commandLines = (pids: readonly number[]): string[][] =>
  families(pids).map(({pid}) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0'));

const [CALM_MS, CALM_SHARE, LONGEST_SETTLING_MS] = [250, 0.2, 15_000];

/** Waits until all that the benchmark has started is at rest, so that one measure's leftovers do not slow the next. */
export async function settle(): Promise<void> {
  const used = (): number =>
    TICK_MS * total(families([process.pid]).map(({pid, ticks}) => (pid === process.pid ? 0 : ticks)));
  for (const until = Date.now() + LONGEST_SETTLING_MS; Date.now() < until; ) {
    const before = used();
    await sleep(CALM_MS);
    if (Math.abs(used() - before) <= CALM_MS * CALM_SHARE) return;
  }
  say(`The processes did not come to rest in ${LONGEST_SETTLING_MS / 1000} s.`);
}
