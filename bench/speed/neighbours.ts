import {setTimeout as sleep} from 'node:timers/promises';
import {countWords} from '../../zero-schema/enrich/batches/batch.ts';
import type {Report} from './report.ts';
import {giveHosts, setWebsites, startBatchOn} from './rig/batch.ts';
import {peakMegabytes} from './rig/peak-memory.ts';
import {settle} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';
import {timed} from './rig/timed.ts';

const COLLEAGUES_ROWS = 50;
const WORKER_MB = 1500;
/** Long enough for a batch to be past its first eight rows. */
const HEAD_START_MS = 4000;
const span = (first: number, count: number, step = 1): number[] =>
  Array.from({length: count}, (_, at) => first + at * step);

/** Each bad neighbour has rows of its own. A colleague's come after them all. */
const ONE_HOST = {name: '500 rows on one host', first: 0, rows: 500};
const HUGE = {name: 'eight 10 MB pages in 50 rows', first: 500, rows: 50};
const DRIPPING = {name: '192 dripping sites', first: 550, rows: 200};
const FIRST_HEALTHY = 750;
const QUIRKS = {huge: span(HUGE.first + 8, 8, 2), dripping: span(DRIPPING.first + 8, DRIPPING.rows - 8)};
const REPEATS = 2;

/** How much a batch of bad sites slows a colleague's batch of healthy ones. */
export async function measureNeighbours(rig: Rig, report: Report): Promise<void> {
  let next = FIRST_HEALTHY;
  async function colleaguesBatches(): Promise<number[]> {
    const samples: number[] = [];
    for (; samples.length < REPEATS; next += COLLEAGUES_ROWS) {
      const [ms, batch] = await timed(async () =>
        (await startBatchOn({...rig, me: rig.colleague}, COLLEAGUES_ROWS, next)).rest(),
      );
      if (batch.found !== COLLEAGUES_ROWS) throw new Error(`A healthy row failed. ${countWords(batch)}.`);
      samples.push(ms);
    }
    return samples;
  }
  const hosts = await giveHosts(rig, FIRST_HEALTHY + 5 * REPEATS * COLLEAGUES_ROWS, QUIRKS);
  await setWebsites(rig, ONE_HOST.rows, row => `${hosts.origins[0]}/~${row}/`);
  // The first round warms the worker up.
  await colleaguesBatches();
  const base = {name: 'alone', samples: await colleaguesBatches()};
  for (const {name, first, rows} of [ONE_HOST, HUGE, DRIPPING]) {
    const neighbour = await startBatchOn(rig, rows, first);
    const peak = await peakMegabytes([rig.winnow.children.worker ?? 0], async () => {
      await sleep(HEAD_START_MS);
      const samples = await colleaguesBatches();
      report.add(rig.size, {
        name: `A colleague’s batch, beside ${name}`,
        unit: 'ms',
        samples,
        base,
        target: {atMost: 2},
      });
      await neighbour.cancel();
    });
    const bound = {name: 'the bound', samples: [WORKER_MB]};
    report.add(rig.size, {
      name: `Worker memory, beside ${name}`,
      unit: 'MB',
      samples: [peak],
      base: bound,
      target: {below: 1},
    });
    await settle();
  }
}
