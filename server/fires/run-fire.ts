import type {Interpretation} from '../../connectors/connector.ts';
import {withContact} from '../../connectors/http/client.ts';
import {type ConversationResult, runConversation} from '../../connectors/http/converse.ts';
import {judge} from '../../connectors/judge/judge.ts';
import {CONNECTORS} from '../../connectors/registry.ts';
import {CATALOGUE} from '../../zero-schema/fires/catalogue.ts';
import type {Fire} from '../../zero-schema/schema.ts';
import {type Access, getAccess} from '../connectors/accounts.ts';
import {type Sql, timestamp} from '../database/sql.ts';
import {inTransaction, type Work} from '../database/transaction.ts';
import {type Attempt, defineTask, enqueue, PRIORITY, type Task} from '../jobs/task.ts';
import {finishFire, withoutRequests} from './finish-fire.ts';
import {type FireJob, fireHooksOf} from './hooks.ts';
import {lockLiveFire} from './load-job.ts';
import {connectorInput} from './plan-fire.ts';
import {refreshStates} from './pulse-states.ts';

const THROTTLED_TRIES = 3;
/** A fire that keeps taking its worker down with it is given up. */
const MOST_STARTS = 6;
const DEFAULT_RETRY_SECONDS = 10;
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

/** Marks the fire as firing before anything is sent, so that a crash cannot hide a paid request. */
async function begin(work: Work, fireId: string): Promise<{job: FireJob; access: Access} | undefined> {
  const job = await lockLiveFire(work, fireId);
  if (!job) return undefined;
  const {fire, pack, sheet} = job;
  const isPaid = CATALOGUE[fire.connector].credits > 0;
  if (fire.status === 'firing' && (isPaid || fire.attempts >= MOST_STARTS)) {
    await finishFire(work, job, withoutRequests(isPaid ? UNKNOWN_FATE : FAULT));
    return undefined;
  }
  for (const hooks of fireHooksOf(work.services)) {
    const waitMs = await hooks.postpone?.(work, job);
    if (!waitMs) continue;
    await enqueueFire(work.sql, fire, Date.now() + waitMs);
    return undefined;
  }
  await work.sql`
    update fires set status = 'firing', started_at = now(), retry_at = null, attempts = attempts + 1 where id = ${fireId}`;
  await refreshStates(work.sql, pack, [fire.recordId]);
  return {job, access: await getAccess(work, sheet, fire.connector)};
}

async function ask(job: FireJob, access: Access, attempt: Attempt): Promise<ConversationResult> {
  const {services, signal} = attempt;
  const connector = CONNECTORS[job.fire.connector];
  if (!connector) throw new Error(`There is no connector called ${job.fire.connector}.`);
  const input = connectorInput(job.fire.input, access);
  const options = {client: withContact(services.http, access.contact), key: access.key, signal};
  for (const hooks of fireHooksOf(services)) Object.assign(options, hooks.transport?.(job, attempt));
  const result = await runConversation(connector.converse(input), options);
  let interpretation = judge(result.interpretation, input);
  for (const hooks of fireHooksOf(services)) {
    interpretation = (await hooks.refine?.(job, interpretation, attempt)) ?? interpretation;
  }
  return {...result, interpretation};
}

async function conclude(work: Work, fireId: string, result: ConversationResult): Promise<void> {
  const job = await lockLiveFire(work, fireId);
  if (!job) return;
  const {outcome, retryAfterSeconds = DEFAULT_RETRY_SECONDS} = result.interpretation;
  if (outcome === 'rate_limited') {
    for (const hooks of fireHooksOf(work.services)) await hooks.throttled?.(work, job, retryAfterSeconds);
  }
  const worthRetrying = job.fire.attempts < THROTTLED_TRIES && retryAfterSeconds <= LONGEST_RETRY_SECONDS;
  if (outcome !== 'rate_limited' || !worthRetrying) return finishFire(work, job, result);

  const {sql} = work;
  const runAt = Date.now() + retryAfterSeconds * 1000;
  await sql`update fires set status = 'queued', retry_at = ${timestamp(sql, runAt)} where id = ${fireId}`;
  await enqueueFire(sql, job.fire, runAt);
  await refreshStates(sql, job.pack, [job.fire.recordId]);
}

export const runFire: Task<{fireId: string}> = defineTask({
  name: 'fire',
  attempts: 4,
  insists: true,
  async run({fireId}, attempt) {
    const {services} = attempt;
    try {
      const begun = await inTransaction(services, work => begin(work, fireId));
      if (!begun) return;
      const result = await ask(begun.job, begun.access, attempt);
      // Cut short by a stopping worker, the result says nothing. The next attempt deals with the fire.
      attempt.signal.throwIfAborted();
      await inTransaction(services, work => conclude(work, fireId, result));
    } catch (error) {
      if (attempt.isLast) await inTransaction(services, work => conclude(work, fireId, withoutRequests(FAULT)));
      throw error;
    }
  },
});

export const runBulkFire: Task<{fireId: string}> = {...runFire, name: 'bulk-fire', lane: 'bulk'};

export function enqueueFire(sql: Sql, {id, batchId}: Pick<Fire, 'id' | 'batchId'>, runAt?: number): Promise<void> {
  return batchId
    ? enqueue(sql, runBulkFire, {fireId: id}, {runAt, priority: PRIORITY.bulk})
    : enqueue(sql, runFire, {fireId: id}, {runAt, priority: PRIORITY.click});
}
