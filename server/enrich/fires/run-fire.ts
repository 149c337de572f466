import {LRUCache} from 'lru-cache';
import type {Interpretation} from '../../../connectors/connector.ts';
import {judge} from '../../../connectors/extractors/judge/judge.ts';
import type {ConversationResult} from '../../../connectors/http/converse.ts';
import {createSlots, type Slots} from '../../../connectors/http/slots.ts';
import type {Fire} from '../../../zero-schema/schema.ts';
import {type Sql, timestamp} from '../../core/database/sql.ts';
import type {Work} from '../../core/database/transaction.ts';
import {type Attempt, defineTask, enqueue, enqueueAll, PRIORITY, type Task} from '../../core/jobs/task.ts';
import type {Services} from '../../core/services.ts';
import {type Access, connectorInput} from '../connectors/accounts.ts';
import {modelSlots} from '../models/slots.ts';
import {freshnessFor, sharedReads} from '../pages/shared-reads.ts';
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
async function begin(work: Work, fireIds: readonly string[]): Promise<(Begun | undefined)[]> {
  const live = await lockLiveFires(work, [...fireIds]);
  const admitted = await mapPipelined(live, job => mayBegin(work, job));
  const jobs = live.filter((_, at) => admitted[at]);
  if (jobs.length === 0) return [];
  await work.sql`
    update fires set status = 'firing', started_at = now(), retry_at = null, attempts = attempts + 1
    where id = any(${jobs.map(({fire}) => fire.id)}::text[])`;
  await refreshJobs(work, jobs);
  const begun = await mapPipelined(jobs, async job => ({job, access: await accessFor(work, job)}));
  // A fire whose job has come twice goes to the first.
  return fireIds.map((id, at) => begun.find(({job}) => job.fire.id === id && fireIds.indexOf(id) === at));
}

async function ask({job, access}: Begun, attempt: Attempt, slots?: Slots): Promise<ConversationResult> {
  const {services} = attempt;
  const {connector, input, workspaceId, id: fireId} = job.fire;
  for (const hooks of fireHooksOf(services)) {
    const answer = hooks.answer?.(job, attempt);
    if (answer) return withoutRequests(await answer);
  }
  // A row's packs ask a site, and a free register, the same questions. So does a model that reads the site first.
  const isShared = readsSites(connector) || ['wikidata', 'reconcile', 'model'].includes(connector);
  const reuse = isShared ? sharedReads(attempt, workspaceId, await freshnessFor(services.sql, job.fire)) : undefined;
  const errand = {...errandOf(job.fire), purpose: 'fire', fireId} as const;
  const options = {slots: connector === 'model' ? modelSlots(services, access, job.fire) : slots, reuse};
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

async function conclude(work: Work, answers: readonly Answer[]): Promise<never[]> {
  const results = new Map(answers.map(({fireId, result}) => [fireId, result]));
  const endings: Ending[] = [];
  for (const job of await lockLiveFires(work, [...results.keys()])) {
    const result = results.get(job.fire.id);
    if (result && !(await retryLater(work, {job, result}))) endings.push({job, result});
  }
  await finishFires(work, endings);
  return [];
}

/** How a fire reaches the database and the network. */
type FireSteps = {begin(): Promise<Begun | undefined>; conclude(answer: Answer): Promise<unknown>; slots?: Slots};

async function carryOut(fireId: string, attempt: Attempt, way: FireSteps): Promise<void> {
  try {
    const begun = await way.begin();
    if (!begun) return;
    const result = await ask(begun, attempt, way.slots);
    // Cut short by a stopping worker, the result says nothing. The next attempt deals with the fire.
    attempt.signal.throwIfAborted();
    await way.conclude({fireId, result});
  } catch (error) {
    if (attempt.isLast) {
      const result = withoutRequests({...FAULT, credits: await chargedTo(attempt.services.sql, fireId)});
      await inOwnTransaction(attempt.services, conclude, {fireId, result});
    }
    throw error;
  }
}

export const runFire: Task<{fireId: string}> = defineTask({
  name: 'fire',
  attempts: 4,
  insists: true,
  run: ({fireId}, attempt) =>
    carryOut(fireId, attempt, {
      begin: () => inOwnTransaction(attempt.services, begin, fireId),
      conclude: answer => inOwnTransaction(attempt.services, conclude, answer),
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
export const runBulkRead: Task<{fireId: string; batchId: string; site?: string}> = {
  ...runFire,
  name: 'bulk-read',
  lane: 'sites',
  async run({fireId, batchId, site = fireId}, attempt) {
    const shared = sharedIn.get(attempt.services) ?? share(attempt.services);
    sharedIn.set(attempt.services, shared);
    const runAt = shared.visits.enter(site);
    if (runAt)
      return enqueue(attempt.services.sql, runBulkRead, {fireId, batchId, site}, {runAt, priority: PRIORITY.bulk});
    const since = performance.now();
    return carryOut(fireId, attempt, {
      begin: () => shared.begin(batchId, fireId),
      conclude: answer => shared.conclude(batchId, answer),
      // The oldest go first. Taking turns would keep all in step, so that fetching and reading never overlapped.
      slots: work => shared.slots.memo(batchId)(work, since),
    }).finally(() => shared.visits.leave(site));
  },
};

export type QueuedFire = Pick<Fire, 'id' | 'batchId' | 'connector' | 'input'>;

function taskFor({batchId, connector}: QueuedFire): Task {
  if (!batchId) return runFire;
  return readsSites(connector) || connector === 'register' ? runBulkRead : runBulkFire;
}

export async function enqueueFires(sql: Sql, fires: readonly QueuedFire[], runAt?: number): Promise<void> {
  for (const [task, own] of Map.groupBy(fires, taskFor)) {
    const payloads = own.map(({id, batchId, connector, input}) => ({
      fireId: id,
      ...(batchId && {batchId, site: connector === 'register' ? undefined : hostAsked(input)}),
    }));
    const priority = task === runFire ? PRIORITY.click : PRIORITY.bulk;
    await enqueueAll(sql, task as Task<object>, payloads, {runAt, priority});
  }
}

export const enqueueFire = (sql: Sql, fire: QueuedFire, runAt?: number): Promise<void> =>
  enqueueFires(sql, [fire], runAt);
