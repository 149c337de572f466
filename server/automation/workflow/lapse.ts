import type {Decision} from '../../../zero-schema/automation/workflow/rows.ts';
import type {PlannedCall} from '../../../zero-schema/automation/workflow/workflow.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {findRow, getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {type BatchPlan, planBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getRecord} from '../../../zero-schema/sheets/records/lookups.ts';
import {getPack} from '../../../zero-schema/sheets/targets/lookups.ts';
import {inTransaction, lockRows, type Work} from '../../core/database/transaction.ts';
import {defineTask} from '../../core/jobs/task.ts';
import {dispatch} from '../../core/verbs/dispatch.ts';
import type {Aim} from './bounds.ts';
import {actorFor} from './guard.ts';
import {basisOf} from './issues.ts';

type Lapse = {issueId: string; why: string};

/** Why a batch skips a row that needs nothing more from it. */
const DONE_WITH = [
  'Already filled',
  'Marked as having no data',
  'Suggestions await review',
  'Every connector already tried',
];

async function whyRefused(work: Work, sheetId: string, workspaceId: string, call: PlannedCall): Promise<string | null> {
  const reader = {tx: work.tx, actor: actorFor(workspaceId, 'gate')};
  const {recordId, columnId, packKey, stepId} = call.args as Aim;
  if (recordId && (await getRecord(reader, recordId)).archivedAt) return 'Its row has been deleted.';
  const column = columnId && (await getRow(reader, 'columns', columnId, 'column'));
  if (column && (column.archivedAt === null) === (call.verb === 'column.restore'))
    return `The column “${column.name}” has been ${column.archivedAt === null ? 'restored' : 'deleted'}.`;
  if (packKey) await getPack(reader, packKey);
  const workflow = await findRow(reader, 'workflows', sheetId);
  if (call.verb === 'workflow.post' && !workflow?.hasWebhook) return 'The workflow has no webhook.';
  if (call.verb === 'workflow.adjust_step' && !workflow?.steps.some(({id}) => id === stepId))
    return 'Its step has left the plan.';
  if (call.verb !== 'batch.start') return null;
  const {rows, skips} = (await dispatch(work, reader.actor, {name: planBatch.name, args: call.args})) as BatchPlan;
  // Rows that only lack a key or a website can be fired once that is mended.
  return rows === 0 && skips.every(({reason}) => DONE_WITH.includes(reason)) ? 'No row is left to fire on.' : null;
}

/** Why approving could now only be refused, or do nothing. A later call may need an earlier one, so the first decides. */
export async function whyLapsed(work: Work, sheetId: string, decision: Decision): Promise<string | null> {
  const {workspaceId, choices, basis} = decision;
  const calls = choices[0]?.calls ?? decision.calls;
  if (basis !== (await basisOf({tx: work.tx, actor: {workspaceId}}, calls)))
    return 'What it would replace has changed since.';
  try {
    return calls[0] ? await whyRefused(work, sheetId, workspaceId, calls[0]) : null;
  } catch (error) {
    if (error instanceof Refusal) return error.code === 'not-found' ? error.message : null;
    throw error;
  }
}

export async function findLapsed(work: Work, sheetId: string): Promise<Lapse[]> {
  const open = await work.tx.run(zql.pulseIssues.where('sheetId', sheetId).where('status', 'open').related('decision'));
  const lapsed: Lapse[] = [];
  for (const {id: issueId, decision} of open) {
    const why = decision?.status === 'pending' && (await whyLapsed(work, sheetId, decision));
    if (why) lapsed.push({issueId, why});
  }
  return lapsed;
}

/** If its cause remains, the reviewer's next run asks afresh. */
export async function withdrawLapsed(work: Work, workspaceId: string, sheetId: string): Promise<void> {
  const {tx, sql} = work;
  for (const {issueId: id} of await findLapsed(work, sheetId)) {
    await lockRows(sql, 'pulseIssues', workspaceId, [id]);
    // A person may have answered it, or a review renewed it, before the lock was had.
    const decision = await tx.run(zql.pulseDecisions.where('id', id).where('status', 'pending').one());
    const why = decision && (await whyLapsed(work, sheetId, decision));
    if (!why) continue;
    await tx.mutate.pulseDecisions.update({id, status: 'withdrawn'});
    await tx.mutate.pulseIssues.update({
      id,
      status: 'closed',
      outcome: 'withdrawn',
      actionTaken: why,
      updatedAt: Date.now(),
    });
  }
}

export const withdrawTask = defineTask({
  name: 'workflow_withdraw',
  schedule: '* * * * *',
  attempts: 1,
  async run(_: unknown, {services}) {
    const touched = await services.sql<{workspaceId: string; sheetId: string}[]>`
      select distinct workspace_id as "workspaceId", sheet_id as "sheetId" from pulse_issues i
      where status = 'open' and outcome = 'decision' and exists (
        select from events e where e.workspace_id = i.workspace_id and coalesce(e.sheet_id, i.sheet_id) = i.sheet_id
          and e.created_at > now() - interval '3 minutes')`;
    for (const {workspaceId, sheetId} of touched)
      await inTransaction(services, work => withdrawLapsed(work, workspaceId, sheetId));
  },
});
