import {isStale, obstacleTo} from '../../zero-schema/fires/chain.ts';
import {attachPack} from '../../zero-schema/packs/attach.ts';
import {Refusal} from '../../zero-schema/verbs/refusal.ts';
import {touchPack} from '../../zero-schema/verbs/scope.ts';
import {startRun} from '../curation/runs.ts';
import {jsonb} from '../database/sql.ts';
import {enqueue, PRIORITY} from '../jobs/task.ts';
import type {ServerScope} from '../verbs/handler.ts';
import {type FirePlan, fireInput} from './plan-fire.ts';
import {runFire} from './run-fire.ts';

/** Queues one fire on a locked record. A finalized run, or one that read another website, gives way to a new one. */
export async function queueFire(scope: ServerScope, plan: FirePlan): Promise<string> {
  const {sheet, pack, step, subject, state, setup} = plan;
  const obstacle = obstacleTo(pack, step, subject, setup);
  if (obstacle) throw new Refusal('invalid', obstacle.message);

  const {sql, actor} = scope;
  const {record} = subject;
  const id = scope.newId();
  const input = fireInput(plan);
  await attachPack(scope, sheet.id, pack);
  const openRunId = state.finalized || isStale(pack, state, subject) ? null : state.runId;
  const runId = openRunId ?? (await startRun(sql, record, pack.key, input.website));
  await sql`
    insert into fires (id, workspace_id, sheet_id, record_id, pack_key, run_id, step_id, connector, input, status,
      requested_by)
    values (${id}, ${actor.workspaceId}, ${sheet.id}, ${record.id}, ${pack.key}, ${runId}, ${step.id},
      ${step.connector}, ${jsonb(sql, input)}, 'queued', ${actor.userId})`;
  await enqueue(sql, runFire, {fireId: id}, {priority: PRIORITY.click});
  touchPack(scope, record.id, pack.key);
  return id;
}
