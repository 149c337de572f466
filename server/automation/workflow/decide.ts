import type {Issue, Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import {DAY} from '../../../zero-schema/automation/workflow/workflow.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {findRow, getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {dispatch} from '../../core/verbs/dispatch.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {revertEvent} from '../../sheets/history/revert-event.ts';
import {causeOf, withResults} from './cause.ts';
import {withChanges} from './issues.ts';
import {whyLapsed} from './lapse.ts';
import {openWorkflow} from './save.ts';

async function openIssue(scope: ServerScope, issueId: string): Promise<Issue> {
  await scope.lock('pulseIssues', [issueId]);
  return getRow(scope, 'pulseIssues', issueId, 'issue');
}

async function hastenPass({tx, now}: ServerScope, workflow: Workflow): Promise<void> {
  const last = await tx.run(
    zql.pulsePasses.where('sheetId', workflow.id).where('kind', 'pulse').orderBy('startedAt', 'desc').one(),
  );
  const pulseAt = Math.max((last?.startedAt ?? now) + DAY, now);
  if (!workflow.settings.pulseCron && pulseAt < workflow.pulseAt)
    await tx.mutate.workflows.update({id: workflow.id, pulseAt, pulseReason: 'A decision was answered.'});
}

export async function decide(
  scope: ServerScope,
  {issueId: id, approve, choice}: {issueId: string; approve: boolean; choice?: number},
): Promise<void> {
  const {tx, actor, now, journal} = scope;
  const issue = await openIssue(scope, id);
  const workflow = await openWorkflow(scope, issue.sheetId);
  const decision = await findRow(scope, 'pulseDecisions', id);
  if (decision?.status === 'withdrawn') throw new Refusal('conflict', `This was withdrawn. ${issue.actionTaken}`);
  if (decision?.status !== 'pending') throw new Refusal('conflict', 'This has already been decided.');
  const answered = {id, decidedBy: actor.userId, decidedAt: now};
  journal.summary = `${approve ? 'approved' : 'rejected'} “${issue.title}”`;
  if (!approve) {
    await tx.mutate.pulseDecisions.update({...answered, status: 'rejected'});
    return tx.mutate.pulseIssues.update({
      id,
      status: 'closed',
      outcome: 'rejected',
      actionTaken: `Rejected: ${issue.actionTaken}`,
      updatedAt: now,
    });
  }
  const lapse = await whyLapsed(scope, issue.sheetId, decision);
  if (lapse) throw new Refusal('conflict', `${lapse} Run its reviewer again for a fresh proposal.`);
  const chosen = decision.choices[choice ?? -1];
  if (decision.choices.length > 0 && !chosen)
    throw new Refusal('invalid', `Give a choice from 0 to ${decision.choices.length - 1}.`);
  const {calls} = chosen ?? decision;
  const cause = await causeOf(scope, calls, now);
  const eventIds: string[] = [];
  const results: unknown[] = [];
  for (const {verb, args} of calls) {
    const eventId = scope.newId();
    // The person's own call, which like an approved step needs no trial on one row first.
    results.push(await dispatch(scope, {...actor, via: 'workflow'}, {name: verb, args, eventId}));
    eventIds.push(eventId);
  }
  // A retry, or something that the person will do, has mended a fault only once a review finds the fault gone.
  const isApplied = issue.kind !== 'fault' || calls.some(({verb}) => verb !== 'batch.start');
  await tx.mutate.pulseDecisions.update({...answered, status: isApplied ? 'applied' : 'approved'});
  const forecast = issue.forecast && {...issue.forecast, checkAt: now + 7 * DAY, cause: withResults(cause, results)};
  if (isApplied)
    await tx.mutate.pulseIssues.update({
      id,
      status: 'closed',
      outcome: 'fixed',
      actionTaken: chosen?.words ?? issue.actionTaken,
      undoable: await withChanges(scope, eventIds),
      forecast,
      updatedAt: now,
    });
  await hastenPass(scope, workflow);
}

export async function test(scope: ServerScope, {issueId: id}: {issueId: string}): Promise<{batchId: string}> {
  const issue = await openIssue(scope, id);
  const workflow = await openWorkflow(scope, issue.sheetId);
  const decision = await findRow(scope, 'pulseDecisions', id);
  if (decision?.status !== 'pending' || !decision.trial)
    throw new Refusal('conflict', 'Only an open challenge can be tested, and only once.');
  const {verb, args} = decision.trial.call;
  const {batchId} = (await dispatch(scope, {...scope.actor, via: 'workflow'}, {name: verb, args})) as {batchId: string};
  await scope.tx.mutate.pulseDecisions.update({
    id,
    trial: null,
    trialBatchId: batchId,
    why: 'It is being tested. Goal Work reports the result when it next runs.',
  });
  await hastenPass(scope, workflow);
  scope.journal.summary = `tested “${issue.title}”`;
  return {batchId};
}

export async function takeBack(scope: ServerScope, {issueId: id}: {issueId: string}): Promise<void> {
  const issue = await openIssue(scope, id);
  await openWorkflow(scope, issue.sheetId);
  let reversed = 0;
  for (const eventId of issue.undoable.toReversed()) reversed += (await revertEvent(scope, eventId)).reversed;
  if (reversed === 0) throw new Refusal('conflict', 'There is nothing to take back, or it has been changed since.');
  await scope.tx.mutate.pulseIssues.update({
    id,
    outcome: 'rejected',
    undoable: [],
    actionTaken: `Undone: ${issue.actionTaken}`,
    updatedAt: scope.now,
  });
  scope.journal.summary = `undid the fix for “${issue.title}”`;
}
