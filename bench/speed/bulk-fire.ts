import {Agent, request} from 'undici';
import {readSettings} from '../../server/core/settings.ts';
import {countWords} from '../../zero-schema/enrich/batches/batch.ts';
import {planBatch} from '../../zero-schema/enrich/batches/verbs.ts';
import {HOST_COUNT, type Hosts, type Tally} from './hosts.ts';
import type {Report} from './report.ts';
import {SITE_BATCH, startBatchOn, withHosts} from './rig/batch.ts';
import {settle} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';
import {timed} from './rig/timed.ts';

const REPEATS = 3;

/** Makes the same requests of the same hosts, and does nothing with the replies. It waits for nobody's turn. */
async function askBare({origins}: Hosts, {asked}: Tally, concurrency: number): Promise<void> {
  const dispatcher = new Agent();
  const left = origins.values();
  async function loop(): Promise<void> {
    for (const origin of left) {
      for (const path of asked[new URL(origin).hostname] ?? []) {
        await (await request(origin + path, {dispatcher})).body.arrayBuffer();
      }
    }
  }
  await Promise.all(Array.from({length: concurrency}, loop));
  await dispatcher.close();
}

/** From the call that starts the batch until it says that it is done. */
async function measureRate(rig: Rig, report: Report, hosts: Hosts): Promise<void> {
  const rows = Math.min(HOST_COUNT, rig.size);
  const concurrency = readSettings(rig.winnow.env).WINNOW_CONCURRENCY;
  const [ms, batch] = await timed(async () => (await startBatchOn(rig, rows)).rest());
  if (batch.found !== rows) throw new Error(`Not every news page was found. ${countWords(batch)}.`);
  const tally = await hosts.tally();
  if (tally.mostAtOnce > concurrency) throw new Error(`${tally.mostAtOnce} requests were out at once.`);
  await settle();
  const [bareMs] = await timed(() => askBare(hosts, tally, concurrency));
  report.add(rig.size, {
    name: 'Bulk fire, rows',
    unit: 'a second',
    samples: [(1000 * rows) / ms],
    base: {name: `bare requests, ${concurrency} at once`, samples: [(1000 * rows) / bareMs]},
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

async function measureFillRate(rig: Rig, report: Report, hosts: Hosts): Promise<void> {
  const rows = Math.min(HOST_COUNT, rig.size);
  const concurrency = readSettings(rig.winnow.env).WINNOW_CONCURRENCY;
  const [ms, batch] = await timed(async () => (await startBatchOn(rig, rows, 0, EIGHT_FIELDS)).rest());
  const missed = await rig.winnow.sql<{key: string}[]>`
    select distinct pack_key as key from fires where batch_id = ${batch.id} and status <> 'found'`;
  if (missed.length > 0) throw new Error(`Not found on every site: ${missed.map(({key}) => key).join(', ')}.`);
  const tally = await hosts.tally();
  const repeated = Object.values(tally.asked).filter(paths => new Set(paths).size < paths.length);
  if (repeated.length > 0) throw new Error(`${repeated.length} sites had a page read twice: ${repeated[0]?.join(' ')}`);
  await settle();
  const [bareMs] = await timed(() => askBare(hosts, tally, concurrency));
  report.add(rig.size, {
    name: 'Filling eight fields, rows',
    unit: 'a second',
    samples: [(1000 * rows) / ms],
    base: {name: `bare requests, ${concurrency} at once`, samples: [(1000 * rows) / bareMs]},
    target: {atLeast: 0.7},
  });
}

export const measureFill = (rig: Rig, report: Report): Promise<void> =>
  withHosts(rig, Math.min(HOST_COUNT, rig.size), hosts => measureFillRate(rig, report, hosts));

async function measureStart(rig: Rig, report: Report): Promise<void> {
  const [plans, starts]: [number[], number[]] = [[], []];
  while (plans.length < REPEATS) {
    plans.push((await timed(() => rig.me.call(planBatch, SITE_BATCH)))[0]);
    const [ms, batch] = await timed(() => startBatchOn(rig));
    starts.push(ms);
    await batch.cancel();
  }
  report.add(rig.size, {name: 'Planning a batch on every row', unit: 'ms', samples: plans, grows: true});
  report.add(rig.size, {name: 'Starting a batch on every row', unit: 'ms', samples: starts, grows: true});
}

export const measureBulkFire = (rig: Rig, report: Report): Promise<void> =>
  withHosts(rig, Math.min(HOST_COUNT, rig.size), async hosts => {
    await measureRate(rig, report, hosts);
    await measureStart(rig, report);
  });
