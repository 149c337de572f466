import {setTimeout as sleep} from 'node:timers/promises';
import {PULSE_BUNDLE} from '../../zero-schema/review/entity-pulse/packs.ts';
import type {Report} from './report.ts';
import {type Client, connectClient, fingerprintOf} from './rig/client.ts';
import {residentMegabytes, settle} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';
import {SHEET_ID} from './rig/seed.ts';

const CROWD = 25;
const CROWD_MS = 120_000;
/** Twenty actions a minute each, half of them edits and half decisions. */
const MEAN_PAUSE_MS = 3000;
/** Alone, a client has nobody to wait for, so a brisker pace gives enough samples sooner. */
const [ALONE_MS, ALONE_PAUSE_MS] = [30_000, 400];
const MOST_MEMORY_GROWTH = 1.15;

async function work(client: Client, forMs: number, meanPauseMs: number): Promise<number[]> {
  const times: number[] = [];
  for (const end = performance.now() + forMs; performance.now() < end; ) {
    await sleep(2 * meanPauseMs * Math.random());
    times.push(await (Math.random() < 0.5 ? client.edit() : client.triage()));
  }
  return times;
}

async function storedFingerprint({winnow: {sql}}: Rig): Promise<string> {
  const rows = await sql<{id: string; value: unknown}[]>`
    select id, cells as value from records where sheet_id = ${SHEET_ID} and archived_at is null
    union all select id, packs from pulse_states where sheet_id = ${SHEET_ID} and bundle_key = ${PULSE_BUNDLE}`;
  return fingerprintOf(new Map(rows.map(({id, value}) => [id, value])));
}

export async function measureCrowd(rig: Rig, report: Report): Promise<void> {
  const {size, winnow} = rig;
  const first = await connectClient(rig, await winnow.join());
  await settle();
  const alone = await work(first, ALONE_MS, ALONE_PAUSE_MS);
  const clients = [first];
  while (clients.length < CROWD) clients.push(await connectClient(rig, await winnow.join()));
  await settle();

  const memory: number[] = [];
  const sampler = setInterval(() => memory.push(residentMegabytes([winnow.pid])), 2000);
  const samples = (await Promise.all(clients.map(client => work(client, CROWD_MS, MEAN_PAUSE_MS)))).flat();
  clearInterval(sampler);
  await settle();
  const stored = await storedFingerprint(rig);
  const converged = clients.filter(client => client.fingerprint() === stored).length;
  const seen = clients.flatMap(client => client.takeDelays());
  for (const client of clients) await client.close();

  const quarter = Math.floor(memory.length / 4);
  const name = `${CROWD} clients`;
  report.add(size, {
    name: `${name}: an edit or decision confirmed`,
    unit: 'ms',
    samples,
    base: {name: 'one client', samples: alone},
    by: 'p95',
    target: {atMost: 5},
    grows: true,
  });
  report.add(size, {name: `${name}: an edit seen by the others`, unit: 'ms', samples: seen});
  report.add(size, {
    name: `${name}: holding what Postgres holds`,
    unit: 'clients',
    samples: [converged],
    base: {name: 'connected', samples: [CROWD]},
    target: {atLeast: 1},
  });
  report.add(size, {
    name: `${name}: servers’ memory in the last quarter`,
    unit: 'MB',
    samples: memory.slice(-quarter),
    base: {name: 'in the second', samples: memory.slice(quarter, 2 * quarter)},
    target: {atMost: MOST_MEMORY_GROWTH},
    grows: true,
  });
}
