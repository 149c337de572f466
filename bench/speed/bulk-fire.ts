import {Agent, request} from 'undici';
import {readSettings} from '../../server/core/settings.ts';
import {countWords} from '../../zero-schema/enrich/batches/batch.ts';
import type {Hosts, Tally} from './hosts.ts';
import type {Report} from './report.ts';
import {giveHosts, startBatchOn} from './rig/batch.ts';
import {settle} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';
import {timed} from './rig/timed.ts';

/** Bare requests go at a steady rate, so a few turns show it. Whole turns leave no loop idle at the end. */
const BARE_TURNS = 5;

/** Sites a second, making the same requests of the same hosts and doing nothing with the replies. It waits for nobody's turn. */
async function bareRate({origins}: Hosts, {asked}: Tally, concurrency: number): Promise<number> {
  const dispatcher = new Agent();
  const sites = origins.slice(0, BARE_TURNS * concurrency);
  const left = sites.values();
  async function loop(): Promise<void> {
    for (const origin of left) {
      for (const path of asked[new URL(origin).hostname] ?? []) {
        await (await request(origin + path, {dispatcher})).body.arrayBuffer();
      }
    }
  }
  await settle();
  const [ms] = await timed(() => Promise.all(Array.from({length: concurrency}, loop)));
  await dispatcher.close();
  return (1000 * sites.length) / ms;
}

/** From the call that starts the batch until it says that it is done. */
export async function measureBulkFire(rig: Rig, report: Report): Promise<void> {
  const rows = rig.effort.firedRows;
  const hosts = await giveHosts(rig, rows);
  const concurrency = readSettings(rig.winnow.env).WINNOW_CONCURRENCY;
  const [ms, batch] = await timed(async () => (await startBatchOn(rig, rows)).rest());
  if (batch.found !== rows) throw new Error(`Not every news page was found. ${countWords(batch)}.`);
  const tally = await hosts.tally();
  if (tally.mostAtOnce > concurrency) throw new Error(`${tally.mostAtOnce} requests were out at once.`);
  report.add(rig.size, {
    name: 'Bulk fire, rows',
    unit: 'a second',
    samples: [(1000 * rows) / ms],
    base: {name: `bare requests, ${concurrency} at once`, samples: [await bareRate(hosts, tally, concurrency)]},
    target: {atLeast: 0.7},
  });
}

const EIGHT_FIELDS = [
  'description',
  'email',
  'phone',
  'address',
  'registration-number',
  'founded',
  'leader',
  'news-page',
];

export async function measureFill(rig: Rig, report: Report): Promise<void> {
  const rows = rig.effort.firedRows;
  const hosts = await giveHosts(rig, rows);
  const concurrency = readSettings(rig.winnow.env).WINNOW_CONCURRENCY;
  const [ms, batch] = await timed(async () => (await startBatchOn(rig, rows, 0, EIGHT_FIELDS)).rest());
  const missed = await rig.winnow.sql<{key: string}[]>`
    select distinct pack_key as key from fires where batch_id = ${batch.id} and status <> 'found'`;
  if (missed.length > 0) throw new Error(`Not found on every site: ${missed.map(({key}) => key).join(', ')}.`);
  const tally = await hosts.tally();
  const repeated = Object.values(tally.asked).filter(paths => new Set(paths).size < paths.length);
  if (repeated.length > 0) throw new Error(`${repeated.length} sites had a page read twice: ${repeated[0]?.join(' ')}`);
  report.add(rig.size, {
    name: 'Filling eight fields, rows',
    unit: 'a second',
    samples: [(1000 * rows) / ms],
    base: {name: `bare requests, ${concurrency} at once`, samples: [await bareRate(hosts, tally, concurrency)]},
    target: {atLeast: 0.7},
  });
}
