import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {type Batch, endedRows, passesGate, pausedItself, planWords} from '../../../zero-schema/enrich/batches/batch.ts';
import {
  cancelBatch,
  pauseBatch,
  resumeBatch,
  retryBatch,
  startBatch,
} from '../../../zero-schema/enrich/batches/verbs.ts';
import {openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {type Handler, implement, type ServerScope} from '../../core/verbs/handler.ts';
import {refuseUnseen} from '../../core/verbs/seen.ts';
import {reopenUnfinished, skipWaitingRows} from './backlog.ts';
import {isWaiting, recount, stopBatch, wakeBatch} from './drive.ts';
import {launchBatch} from './launch.ts';
import {drawPlan} from './plan.ts';

export const rowWords = (count: number): string => counted(count, 'row');

const STATUS_WORDS = {running: 'is running', paused: 'is paused', cancelled: 'was cancelled', done: 'has finished'};

async function openBatch(scope: ServerScope, id: string, allowed: readonly Batch['status'][]): Promise<Batch> {
  await scope.lock('batches', [id]);
  const batch = await getRow(scope, 'batches', id, 'batch');
  if (batch.recordId !== null) throw new Refusal('invalid', 'This is a single fire. Fire it again from its chip.');
  if (!allowed.includes(batch.status)) throw new Refusal('conflict', `This batch ${STATUS_WORDS[batch.status]}.`);
  scope.journal.sheetId = batch.sheetId;
  return batch;
}

async function setRunning(scope: ServerScope, batch: Batch, change: Partial<Batch>): Promise<void> {
  await openSheet(scope, batch.sheetId);
  await reopenUnfinished(scope.sql, batch.id);
  const endedAtResume = endedRows(await recount(scope, {...batch, status: 'running'}));
  const running = {status: 'running', pause: null, finishedAt: null, resumedAt: scope.now, endedAtResume} as const;
  await scope.tx.mutate.batches.update({...change, ...running, id: batch.id});
  await wakeBatch(scope.sql, batch.id);
}

/** Forgets failed tries, so that their steps are walked again. One of unknown fate may have been paid for, and stays. */
async function reopenFailures({sql}: ServerScope, batch: Batch): Promise<number> {
  const failed = sql`try->>'status' in ('error', 'rate_limited') and try->>'cause' is distinct from 'unknown-fate'`;
  const reopened = await sql`
    update batch_rows set state = 'waiting', capped = false,
      tries = (select coalesce(jsonb_agg(try), '[]') from jsonb_array_elements(tries) try where not (${failed}))
    where batch_id = ${batch.id}
      and (capped or (${isWaiting(sql)}) or (state = 'errors' and exists (select from jsonb_array_elements(tries) try where ${failed})))`;
  return reopened.count;
}

async function reopenEmpty({sql}: ServerScope, batch: Batch): Promise<number> {
  const reopened = await sql`
    update batch_rows set state = 'waiting', capped = false, tries = '[]', again = true
    where batch_id = ${batch.id} and state = 'nothing'`;
  return reopened.count;
}

export const batchControls: Handler[] = [
  implement(startBatch, async (scope, aim) => {
    const {actor} = scope;
    const sheet = await openSheet(scope, aim.sheetId);
    const {plan, bundle, recordIds} = await drawPlan(scope, aim);
    if (plan.locked) throw new Refusal('locked', plan.locked);
    const mostCredits = Math.min(aim.cap, plan.mostCredits);
    refuseUnseen(aim.seen, plan.seen, `fire on ${planWords(plan.rows, mostCredits)}`);
    // A pack that is edited while the batch runs cannot make it dearer than was shown.
    const cap = aim.seen === undefined ? aim.cap : mostCredits;
    // For a script or a workflow, having nothing to do is a batch that ends at once.
    if (plan.rows === 0 && !passesGate(actor.via)) {
      const skips = plan.skips.map(({reason, rows}) => ` ${reason}: ${rowWords(rows)}.`).join('');
      throw new Refusal('conflict', `There is no row to fire on.${skips}`);
    }
    return launchBatch(scope, sheet.id, {plan, bundle, recordIds}, {cap, params: aim.params, again: aim.again});
  }),

  implement(pauseBatch, async (scope, {batchId}) => {
    const batch = await openBatch(scope, batchId, ['running']);
    await stopBatch(scope, batch, {kind: 'asked', reason: 'Paused.', advice: null, fireId: null});
    scope.journal.summary = `paused a batch of ${rowWords(batch.total)}`;
  }),

  implement(cancelBatch, async (scope, {batchId}) => {
    const batch = await openBatch(scope, batchId, ['running', 'paused']);
    await stopBatch(scope, batch, null);
    scope.journal.summary = `cancelled a batch of ${rowWords(batch.total)}`;
  }),

  implement(resumeBatch, async (scope, {batchId}) => {
    const batch = await openBatch(scope, batchId, ['paused']);
    await setRunning(scope, batch, {probing: batch.probing && !pausedItself(batch.pause)});
    scope.journal.summary = `resumed a batch of ${rowWords(batch.total)}`;
  }),

  implement(retryBatch, async (scope, {batchId, cap}) => {
    const batch = await openBatch(scope, batchId, ['paused', 'done', 'cancelled']);
    // What was cancelled stays so: only the failures go again.
    if (batch.status === 'cancelled') {
      if (batch.live > 0) throw new Refusal('conflict', 'Its last requests are still out. Try again in a moment.');
      await skipWaitingRows(scope.sql, batchId);
    }
    const rows = await (batch.pause?.kind === 'empty' ? reopenEmpty : reopenFailures)(scope, batch);
    if (rows === 0) {
      const why = batch.errors > 0 ? ' A paid request of unknown fate is only sent again from its own chip.' : '';
      throw new Refusal('conflict', `This batch has no failures to retry.${why}`);
    }
    if (batch.waiting > 0) await scope.sql`update paces set failures = 0, down_until = null where down_until > now()`;
    await setRunning(scope, batch, {cap: cap ?? batch.cap});
    scope.journal.summary = `retried ${rowWords(rows)} of a batch, with a cap of ${cap ?? batch.cap} credits`;
    return {rows};
  }),
];
