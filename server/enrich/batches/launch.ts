import {counted} from '../../../zero-schema/core/words.ts';
import {attachPack} from '../../../zero-schema/enrich/packs/attach.ts';
import {jsonb} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {storeRows} from './backlog.ts';
import {wakeBatch} from './drive.ts';
import type {DrawnPlan} from './plan.ts';

type Terms = {cap: number; params?: Record<string, string>; again?: boolean; isTrial?: boolean; acceptAbove?: number};

/** Starts a batch on the rows of a plan, giving the sheet any target column that it lacks. */
export async function launchBatch(
  scope: ServerScope,
  sheetId: string,
  {plan, bundle, recordIds}: DrawnPlan,
  {cap, params = {}, again = false, isTrial = false, acceptAbove}: Terms,
): Promise<{batchId: string; rows: number}> {
  const {sql, actor, journal} = scope;
  for (const pack of bundle.packs) await attachPack(scope, sheetId, pack);
  const [batchId, rows] = [scope.newId(), recordIds.length];
  await sql`
    insert into batches (id, workspace_id, sheet_id, bundle_key, started_by, via, orders, params, cap, total,
      probing, estimated_ms, is_trial, accept_above)
    values (${batchId}, ${actor.workspaceId}, ${sheetId}, ${bundle.key}, ${actor.userId}, ${actor.via},
      ${jsonb(sql, plan.orders)}, ${jsonb(sql, params)}, ${cap}, ${rows}, ${!isTrial},
      ${plan.estimatedMs}, ${isTrial}, ${acceptAbove ?? null})`;
  await storeRows(sql, batchId, recordIds, again);
  await wakeBatch(sql, batchId);
  journal.summary = `${isTrial ? 'tried' : 'fired'} ${bundle.name} on ${counted(rows, 'row')}, with a cap of ${cap} credits`;
  return {batchId, rows};
}
