import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {touchPack} from '../../../zero-schema/core/verbs/scope.ts';
import {isStale, obstacleTo} from '../../../zero-schema/enrich/fires/chain.ts';
import {priceOf} from '../../../zero-schema/enrich/fires/price.ts';
import {attachPack} from '../../../zero-schema/enrich/packs/attach.ts';
import type {Fire} from '../../../zero-schema/schema.ts';
import {jointly} from '../../core/database/jointly.ts';
import {jsonb} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {noteSingleFire} from '../batches/single-fire.ts';
import {startRun} from '../items/runs.ts';
import {withAcceptedItems} from '../prompts/accepted-items.ts';
import {reserve} from '../requests/ledger.ts';
import {type FirePlan, fireInput} from './plan-fire.ts';
import {enqueueFire, type QueuedFire} from './run-fire.ts';

export type QueueOptions = {
  /** The bulk fire that it belongs to. Without one it is a click, and its caller's active fire. */
  batch?: {id: string};
  newRun?: boolean;
  /** Collects the fire for a caller that gives many their jobs in one statement. */
  withoutJobs?: QueuedFire[];
};

type NewFire = QueuedFire &
  Pick<Fire, 'workspaceId' | 'sheetId' | 'packKey' | 'runId' | 'stepId'> & {userId: string | null};

const insertFire = jointly(
  (sql, fires: NewFire[]) => sql`
    insert into fires (id, workspace_id, sheet_id, record_id, pack_key, run_id, step_id, connector, input, requested_by,
      batch_id, status)
    select *, 'queued' from jsonb_to_recordset(${jsonb(sql, fires)}) as f (id text, "workspaceId" text, "sheetId" text,
      "recordId" text, "packKey" text, "runId" text, "stepId" text, connector text, input jsonb, "userId" text,
      "batchId" text)`,
);

/**
 * Queues one fire on a locked record. A finalized run, or one that read another website, gives way to a new one.
 * When a cap has no room, it refuses with the code "limit" before it has written anything.
 */
export async function queueFire(scope: ServerScope, plan: FirePlan, options: QueueOptions = {}): Promise<string> {
  const {sheet, pack, step, subject, state, setup} = plan;
  const obstacle = obstacleTo(pack, step, subject, setup);
  if (obstacle) throw new Refusal('invalid', obstacle.message);

  const {sql, actor} = scope;
  const {batch, newRun, withoutJobs} = options;
  const {record} = subject;
  const id = scope.newId();
  const input = fireInput(await withAcceptedItems(scope, plan));
  const batchId = batch?.id ?? null;
  const {connector} = step;
  const errand = {purpose: 'fire', workspaceId: actor.workspaceId, sheetId: sheet.id, userId: actor.userId} as const;
  await reserve(sql, {...errand, id, batchId, connector, credits: priceOf(connector, input)});
  if (!batch) await attachPack(scope, sheet.id, pack);
  const openRunId = newRun || state.finalized || isStale(pack, state, subject) ? null : state.runId;
  const runId = openRunId ?? (await startRun(sql, record, pack.key, input.website));
  const fire = {id, recordId: record.id, batchId, connector, input};
  await insertFire(sql, {...errand, ...fire, packKey: pack.key, runId, stepId: step.id});
  if (!batch) await noteSingleFire(scope, id, plan);
  if (withoutJobs) withoutJobs.push(fire);
  else await enqueueFire(sql, fire);
  touchPack(scope, record.id, pack.key);
  return id;
}
