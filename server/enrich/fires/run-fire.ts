import {LRUCache} from 'lru-cache';
import type {Interpretation} from '../../../connectors/connector.ts';
import {judge} from '../../../connectors/extractors/judge/judge.ts';
import type {ConversationResult, Reuse} from '../../../connectors/http/converse.ts';
import {createSlots, type Slots} from '../../../connectors/http/slots.ts';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import type {Exchange} from '../../../zero-schema/enrich/fires/receipt.ts';
import type {Fire} from '../../../zero-schema/schema.ts';
import {type Sql, timestamp} from '../../core/database/sql.ts';
import type {Work} from '../../core/database/transaction.ts';
import {type Attempt, defineTask, enqueue, enqueueAll, PRIORITY, type Task} from '../../core/jobs/task.ts';
import type {Services} from '../../core/services.ts';
import {type Access, connectorInput} from '../connectors/accounts.ts';
import {modelSlots} from '../models/slots.ts';
import {freshnessFor, onceAVisit, sharedReads} from '../pages/shared-reads.ts';
import {keepSnapshot} from '../pages/snapshots.ts';
import {chargedTo, errandOf} from '../requests/ledger.ts';
import {askConnector, USUAL_PAUSE_SECONDS, withoutRequests} from '../requests/send.ts';
import {type Ending, finishFire, finishFires} from './finish-fire.ts';
import {type FireJob, fireHooksOf} from './hooks.ts';
import {accessFor, lockLiveFires, refreshJobs} from './load-job.ts';
import {inOwnTransaction, inSharedTransaction, mapPipelined} from './shared-transactions.ts';
import {hostAsked, readsSites, Visits} from './visits.ts';

const THROTTLED_TRIES = 3;
/** A fire that keeps taking its worker down with it is given up. */
const MOST_STARTS = 6;
const LONGEST_RETRY_SECONDS = 120;

const UNKNOWN_FATE: Interpretation = {
  outcome: 'error',
  cause: 'unknown-fate',
  reason: 'Winnow stopped while this paid request was out, so it may have been charged.',
  advice: 'It was not sent again. Fire it yourself if you want another try.',
  items: [],
};

const FAULT: Interpretation = {
  outcome: 'error',
  cause: 'internal',
  reason: 'Winnow could not finish this fire.',
  advice: "Fire it again. If it fails again, the worker's log has the cause.",
  items: [],
};

type Begun = {job: FireJob; access: Access};
type Answer = {fireId: string; result: ConversationResult};

async function mayBegin(work: Work, job: FireJob): Promise<boolean> {
  const {fire} = job;
  const credits = fire.status === 'firing' ? await chargedTo(work.sql, fire.id) : undefined;
  if (credits !== undefined || (fire.status === 'firing' && fire.attempts >= MOST_STARTS)) {
    await finishFire(work, job, withoutRequests(credits === undefined ? FAULT : {...UNKNOWN_FATE, credits}));
    return false;
  }
  for (const hooks of fireHooksOf(work.services)) {
    const waitMs = await hooks.postpone?.(work, job);
    if (!waitMs) continue;
    await enqueueFire(work.sql, fire, Date.now() + waitMs);
    return false;
  }
  return true;
}

/** Marks fires as firing before anything is sent, so that a crash cannot hide a paid request. */
async function begin(work: Work, visits: readonly (readonly string[])[]): Promise<Begun[][]> {
  const live = await lockLiveFires(work, visits.flat());
  const admitted = await mapPipelined(live, job => mayBegin(work, job));
  const jobs = live.filter((_, at) => admitted[at]);
  if (jobs.length === 0) return [];
  await work.sql`
    update fires set status = 'firing', started_at = now(), retry_at = null, attempts = attempts + 1
    where id = any(${jobs.map(({fire}) => fire.id)}::text[])`;
  await refreshJobs(work, jobs);
  const begun = await mapPipelined(jobs, async job => ({job, access: await accessFor(work, job)}));
  // A fire whose job has come twice goes to the first.
  const byVisit = Map.groupBy(begun, ({job}) => visits.findIndex(ids => ids.includes(job.fire.id)));
  return visits.map((_, at) => byVisit.get(at) ?? []);
}

async function reuseFor(attempt: Attempt, fires: readonly Fire[]): Promise<Reuse | undefined> {
  const [fire] = fires;
  if (!fire || !CATALOGUE[fire.connector].sharesReplies) return undefined;
  const reuse = sharedReads(attempt, fire.workspaceId, await freshnessFor(attempt.services.sql, fires));
  return fires.length > 1 ? onceAVisit(reuse) : reuse;
}

/** Enough of a reply to know it by. Another receipt of the visit has more, and the whole is one click away. */
const GLIMPSE = 300;

const inBrief = (exchange: Exchange): Exchange =>
  exchange.reused && exchange.raw.length > GLIMPSE
    ? {...exchange, raw: exchange.raw.slice(0, GLIMPSE).toWellFormed(), rawCut: true}
    : exchange;

async function ask({job, access}: Begun, attempt: Attempt, reuse?: Reuse, slots?: Slots): Promise<ConversationResult> {
  const {services} = attempt;
  const {connector, input, workspaceId, id: fireId} = job.fire;
  for (const hooks of fireHooksOf(services)) {
    const answer = hooks.answer?.(job, attempt);
    if (answer) return withoutRequests(await answer);
  }
  const errand = {...errandOf(job.fire), purpose: 'fire', fireId} as const;
  const options = {
    slots: CATALOGUE[connector].asks === 'model' ? modelSlots(services, access, job.fire) : slots,
    reuse,
  };
  const result = await askConnector(attempt, errand, {connector, access, input}, options);
  // Stored before the transaction, where two fires with the same reply would wait for each other.
  for (const body of result.bodies) if (body) await keepSnapshot(services.sql, workspaceId, body);
  const {credits} = result.interpretation;
  let interpretation = judge(result.interpretation, connectorInput(input, access));
  for (const hooks of fireHooksOf(services)) {
    interpretation = (await hooks.refine?.(job, interpretation, attempt)) ?? interpretation;
  }
  return {...result, interpretation: {...interpretation, credits}};
}

/** Puts a throttled fire back in the queue, and says whether it did. */
async function retryLater(work: Work, {job, result}: Ending): Promise<boolean> {
  const {outcome, renews, retryAfterSeconds = USUAL_PAUSE_SECONDS} = result.interpretation;
  if (outcome !== 'rate_limited') return false;
  const isTooLong = retryAfterSeconds > LONGEST_RETRY_SECONDS && !(renews && job.fire.batchId);
  if (job.fire.attempts >= THROTTLED_TRIES || isTooLong) return false;

  const {sql} = work;
  const runAt = Date.now() + retryAfterSeconds * 1000;
  await sql`update fires set status = 'queued', retry_at = ${timestamp(sql, runAt)} where id = ${job.fire.id}`;
  await enqueueFire(sql, job.fire, runAt);
  await refreshJobs(work, [job]);
  return true;
}

async function conclude(work: Work, answers: readonly (readonly Answer[])[]): Promise<never[]> {
  const results = new Map(answers.flat().map(({fireId, result}) => [fireId, result]));
  const endings: Ending[] = [];
  for (const job of await lockLiveFires(work, [...results.keys()])) {
    const result = results.get(job.fire.id);
    if (result && !(await retryLater(work, {job, result}))) endings.push({job, result});
  }
  await finishFires(work, endings);
  return [];
}

/** How a fire reaches the database and the network. */
type FireSteps = {begin(): Promise<Begun[] | undefined>; conclude(answers: Answer[]): Promise<unknown>; slots?: Slots};

/** Carries out one fire, or several that visit one record's site together. */
async function carryOut(fireIds: readonly string[], attempt: Attempt, steps: FireSteps): Promise<void> {
  try {
    const begun = (await steps.begin()) ?? [];
    if (begun.length === 0) return;
    const reuse = await reuseFor(
      attempt,
      begun.map(({job}) => job.fire),
    );
    const answers = await mapPipelined(begun, async each => {
      const result = await ask(each, attempt, reuse, steps.slots);
      const exchanges = begun.length > 1 ? result.exchanges.map(inBrief) : result.exchanges;
      return {fireId: each.job.fire.id, result: {...result, exchanges}};
    });
    // Cut short by a stopping worker, the results say nothing. The next attempt deals with the fires.
    attempt.signal.throwIfAborted();
    await steps.conclude(answers);
  } catch (error) {
    if (attempt.isLast) {
      const faults = await mapPipelined(fireIds, async fireId => ({
        fireId,
        result: withoutRequests({...FAULT, credits: await chargedTo(attempt.services.sql, fireId)}),
      }));
      await inOwnTransaction(attempt.services, conclude, faults);
    }
    throw error;
  }
}

export const runFire: Task<{fireId: string}> = defineTask({
  name: 'fire',
  attempts: 4,
  insists: true,
  run: ({fireId}, attempt) =>
    carryOut([fireId], attempt, {
      begin: () => inOwnTransaction(attempt.services, begin, [fireId]),
      conclude: answers => inOwnTransaction(attempt.services, conclude, answers),
    }),
});

export const runBulkFire: Task<{fireId: string}> = {...runFire, name: 'bulk-fire', lane: 'bulk'};

const share = (services: Services) => ({
  begin: inSharedTransaction(services, begin),
  conclude: inSharedTransaction(services, conclude),
  // Each batch has its own, so that one held up by slow sites holds up no other.
  slots: new LRUCache<string, Slots>({max: 200, memoMethod: () => createSlots(services.settings.WINNOW_CONCURRENCY)}),
  visits: new Visits(),
});
const sharedIn = new WeakMap<Services, ReturnType<typeof share>>();

/** A batch's reads of sites share their transactions, and are limited by the requests that they have out. */
export const runBulkRead: Task<{fireId: string; batchId: string; site?: string; alongWith?: string[]}> = {
  ...runFire,
  name: 'bulk-read',
  lane: 'sites',
  async run(visit, attempt) {
    const {fireId, batchId, site = fireId, alongWith = []} = visit;
    const fireIds = [fireId, ...alongWith];
    const shared = sharedIn.get(attempt.services) ?? share(attempt.services);
    sharedIn.set(attempt.services, shared);
    const runAt = shared.visits.enter(site);
    if (runAt) return enqueue(attempt.services.sql, runBulkRead, visit, {runAt, priority: PRIORITY.bulk});
    const since = performance.now();
    return carryOut(fireIds, attempt, {
      begin: () => shared.begin(batchId, fireIds),
      conclude: answers => shared.conclude(batchId, answers),
      // The oldest go first. Taking turns would keep all in step, so that fetching and reading never overlapped.
      slots: work => shared.slots.memo(batchId)(work, since),
    }).finally(() => shared.visits.leave(site));
  },
};

export type QueuedFire = Pick<Fire, 'id' | 'recordId' | 'batchId' | 'connector' | 'input'>;

function taskFor({batchId, connector}: QueuedFire): Task {
  if (!batchId) return runFire;
  return readsSites(connector) || CATALOGUE[connector].asks === 'database' ? runBulkRead : runBulkFire;
}

export async function enqueueFires(sql: Sql, fires: readonly QueuedFire[], runAt?: number): Promise<void> {
  for (const [task, own] of Map.groupBy(fires, taskFor)) {
    const visits = Map.groupBy(own, ({id, recordId, batchId, connector}) =>
      batchId && CATALOGUE[connector].visitsOnce ? recordId : id,
    );
    const payloads = [...visits.values()].flatMap(([fire, ...others]) =>
      fire
        ? {
            fireId: fire.id,
            ...(fire.batchId && {
              batchId: fire.batchId,
              site: CATALOGUE[fire.connector].asks === 'database' ? undefined : hostAsked(fire.input),
              alongWith: others.map(({id}) => id),
            }),
          }
        : [],
    );
    const priority = task === runFire ? PRIORITY.click : PRIORITY.bulk;
    await enqueueAll(sql, task as Task<object>, payloads, {runAt, priority});
  }
}

export const enqueueFire = (sql: Sql, fire: QueuedFire, runAt?: number): Promise<void> =>
  enqueueFires(sql, [fire], runAt);
