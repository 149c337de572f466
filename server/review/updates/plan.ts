import type * as v from 'valibot';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {cronOf, type Schedule} from '../../../zero-schema/core/schedule.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {defaultPlan, watchedColumnIds} from '../../../zero-schema/review/updates/plan.ts';
import type {CheckPlan} from '../../../zero-schema/review/updates/update.ts';
import type {planChecks, startCheck} from '../../../zero-schema/review/updates/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getColumn, getSheet, openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {jsonb, timestamp} from '../../core/database/sql.ts';
import {inTransaction, type Work} from '../../core/database/transaction.ts';
import {isOnSchedule, nextByCron} from '../../core/jobs/clock.ts';
import type {Services} from '../../core/services.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {advanceCheck, lockCheck} from './run-check.ts';

const nextTime = (schedule: Schedule | null, after: number): number | null =>
  schedule && nextByCron(cronOf(schedule), schedule.timeZone, after);

/** A sheet's checks are planned and started one at a time. */
const takeTurn = ({sql}: Work, sheetId: string): Promise<unknown> =>
  sql`select pg_advisory_xact_lock(hashtextextended(${`check ${sheetId}`}, 0))`;

const runningCheck = async ({tx}: Work, sheetId: string): Promise<string | undefined> =>
  (await tx.run(zql.checks.where('sheetId', sheetId).where('status', 'running').one()))?.id;

export async function savePlan(scope: ServerScope, change: v.InferOutput<typeof planChecks.args>): Promise<CheckPlan> {
  const {sheetId, schedule, watchColumnIds, budget} = change;
  const sheet = await openSheet(scope, sheetId);
  if (sheet.kind !== 'list') throw new Refusal('invalid', 'Only a list of organisations is checked for what is new.');
  for (const id of watchColumnIds ?? []) await getColumn(scope, sheetId, id);
  await takeTurn(scope, sheetId);
  const was = (await scope.tx.run(zql.checkPlans.where('id', sheetId).one())) ?? defaultPlan(sheet);
  if (schedule === undefined && !watchColumnIds && budget === undefined) return was;
  const plan = {
    ...was,
    ...(schedule !== undefined && {schedule, nextAt: nextTime(schedule, scope.now)}),
    ...(watchColumnIds && {watchColumnIds: [...new Set(watchColumnIds)]}),
    budget: budget ?? was.budget,
  };
  await scope.tx.mutate.checkPlans.upsert(plan);
  return plan;
}

/** `startedBy` is left out for a scheduled check. */
async function beginCheck(work: Work, plan: CheckPlan, startedBy?: string | null): Promise<string> {
  const {sql, tx} = work;
  const id = randomId();
  const watched = watchedColumnIds(await getSheet({tx, actor: plan}, plan.id), plan);
  await sql`
    insert into checks (id, workspace_id, sheet_id, started_by, is_scheduled, watch_column_ids, budget, total)
    select ${id}, ${plan.workspaceId}, ${plan.id}, ${startedBy ?? null}, ${startedBy === undefined},
      ${jsonb(sql, watched)}, ${plan.budget}, count(*)
    from records where sheet_id = ${plan.id} and archived_at is null`;
  const check = await lockCheck(work, id);
  if (check) await advanceCheck(work, check);
  return id;
}

export async function checkNow(
  scope: ServerScope,
  {sheetId, watchColumnIds, budget}: v.InferOutput<typeof startCheck.args>,
): Promise<{checkId: string}> {
  const plan = await savePlan(scope, {sheetId, watchColumnIds});
  const running = await runningCheck(scope, sheetId);
  scope.journal.summary = `${running ? 'joined' : 'started'} a check for what is new`;
  return {checkId: running ?? (await beginCheck(scope, {...plan, budget: budget ?? plan.budget}, scope.actor.userId))};
}

async function beginIfDue(work: Work, id: string, now: number): Promise<void> {
  await takeTurn(work, id);
  const plan = await work.tx.run(zql.checkPlans.where('id', id).one());
  if (!plan?.nextAt || plan.nextAt > now || (await runningCheck(work, id))) return;
  await work.tx.mutate.checkPlans.update({id, nextAt: nextTime(plan.schedule, now)});
  await beginCheck(work, plan);
}

/** However many turns were missed while Winnow was off, one check makes up for them. */
export async function startDueChecks(services: Services, now: number): Promise<void> {
  const {sql, log} = services;
  const due = await sql<{id: string}[]>`
    select id from check_plans join sheets s using (id) where ${isOnSchedule(sql)} and next_at <= ${timestamp(sql, now)}`;
  for (const {id} of due) {
    await inTransaction(services, work => beginIfDue(work, id, now)).catch(err =>
      log.error({err, id}, 'a check did not start'),
    );
  }
}
