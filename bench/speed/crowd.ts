import {setTimeout as sleep} from 'node:timers/promises';
import {isDeepStrictEqual} from 'node:util';
import type {Measurement, Report} from './report.ts';
import {type Client, type Holding, measuresOfAPage, startClient} from './rig/client.ts';
import {processorMs, residentMegabytes, settle, total} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';
import {MEDIUM, SMALL} from './rig/sizes.ts';

const CROWD = 25;
/** Twenty actions a minute each, half of them edits and half decisions. */
const MEAN_PAUSE_MS = 3000;
/** Alone, a client has nobody to wait for, so a brisker pace gives enough samples sooner. */
const ALONE = {forMs: 15_000, meanPauseMs: 200};
const JOINING_AT_ONCE = 3;
const CONVERGING_SECONDS = 15;

async function holdsWhatIsStored({winnow: {sql}}: Rig, {rows}: Holding): Promise<boolean> {
  const ids = Object.keys(rows);
  const stored = await sql<{id: string; value: unknown}[]>`
    select id, jsonb_build_array(cells, (
      select jsonb_object_agg(key, value) from pulse_states, jsonb_each(packs) where record_id = r.id)) as value
    from records r where id = any(${ids}::text[])`;
  return ids.length > 0 && isDeepStrictEqual(rows, Object.fromEntries(stored.map(({id, value}) => [id, value])));
}

/** Those whose rows are as stored, and whose counts are those that a newcomer is given. */
async function countConverged(rig: Rig, clients: Client[], newcomer: Client): Promise<number> {
  const behind = new Set(clients);
  for (let second = 0; second < CONVERGING_SECONDS && behind.size > 0; second++) {
    await sleep(1000);
    const {counts} = await newcomer.holding();
    for (const client of behind) {
      const holding = await client.holding();
      if (isDeepStrictEqual(holding.counts, counts) && (await holdsWhatIsStored(rig, holding))) behind.delete(client);
    }
  }
  return clients.length - behind.size;
}

/** Starts counting some processes' processor time, and gives a way to read it. */
function countTime(pids: readonly number[]): () => number {
  const before = processorMs(pids);
  return () => processorMs(pids) - before;
}

export async function measureCrowd(rig: Rig, report: Report): Promise<void> {
  const {size, winnow} = rig;
  const measures = await measuresOfAPage(rig);
  const first = await startClient(rig, measures);
  await settle();
  const alone = size === SMALL ? await first.work(ALONE) : [];
  const clients = [first];
  while (clients.length < CROWD) {
    const joining = Math.min(JOINING_AT_ONCE, CROWD - clients.length);
    clients.push(...(await Promise.all(Array.from({length: joining}, () => startClient(rig, measures)))));
  }
  await settle();

  const memory: number[] = [];
  const sampler = rig.leftovers.use(setInterval(() => memory.push(residentMegabytes([winnow.pid])), 2000));
  const servers = Object.entries({...winnow.children, Postgres: rig.postgresPid});
  const serverClocks = servers.map(([, pid]) => countTime([pid]));
  const clientClock = countTime(clients.map(({pid}) => pid));
  const pace = {forMs: rig.effort.crowdMs, meanPauseMs: MEAN_PAUSE_MS};
  const confirmed = (await Promise.all(clients.map(client => client.work(pace)))).flat();
  clearInterval(sampler);
  await settle();
  const serverTimes = serverClocks.map(read => read() / confirmed.length);
  const clientTime = clientClock() / confirmed.length;
  const converged = await countConverged(rig, clients, await startClient(rig, measures));
  const seen = (await Promise.all(clients.map(client => client.holding()))).flatMap(({delays}) => delays);

  const named = (line: string): string => `${CROWD} clients: ${line}`;
  const add = (line: string, unit: Measurement['unit'], samples: number[], goal?: Partial<Measurement> | false): void =>
    report.add(size, {name: named(line), unit, samples, ...goal});
  const addLevel = (line: string, unit: Measurement['unit'], samples: number[]): void =>
    add(line, unit, samples, size === MEDIUM && {base: report.ours(SMALL, named(line)), target: {atMost: 1.3}});
  add(
    'an edit or decision confirmed',
    'ms',
    confirmed,
    size === SMALL && {base: {name: 'one client', samples: alone}, by: 'p95', target: {atMost: 5}},
  );
  add('an edit seen by the others', 'ms', seen);
  add('holding what Postgres holds', 'clients', [converged], {
    base: {name: 'connected', samples: [CROWD]},
    target: {atLeast: 1},
  });
  addLevel('servers’ memory', 'MB', memory.slice(-Math.ceil(memory.length / 4)));
  addLevel('servers’ processor time an action', 'ms', [total(serverTimes)]);
  for (const [at, [name]] of servers.entries()) add(`of that, ${name}`, 'ms', serverTimes.slice(at, at + 1));
  add('clients’ processor time an action', 'ms', [clientTime]);
}
