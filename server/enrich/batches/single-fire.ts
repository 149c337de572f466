import type {Fire} from '../../../zero-schema/schema.ts';
import {isFailure} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {bundleKeyOf} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import type {FirePlan} from '../fires/plan-fire.ts';

/** Makes a click its caller's active fire. The fire's own `batchId` stays null, which is what marks it as a click. */
export async function noteSingleFire({sql, actor}: ServerScope, fireId: string, plan: FirePlan): Promise<void> {
  if (!actor.userId) return;
  await sql`
    insert into batches (id, workspace_id, sheet_id, bundle_key, record_id, started_by, via, cap, total, live)
    values (${fireId}, ${actor.workspaceId}, ${plan.sheet.id}, ${bundleKeyOf(plan.pack)}, ${plan.subject.record.id},
      ${actor.userId}, ${actor.via}, 0, 1, 1)`;
}

export async function endSingleFire(sql: Sql, {id, status, credits}: Fire): Promise<void> {
  await sql`
    update batches set status = ${status === 'cancelled' ? status : 'done'}, finished_at = now(), live = 0, spent = ${credits},
      found = ${Number(status === 'found')}, nothing = ${Number(status === 'not_found')},
      errors = ${Number(isFailure(status))}
    where id = ${id}`;
}
