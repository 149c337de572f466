import {latestResearch} from '../../../zero-schema/automation/workflow/queries.ts';
import {
  adjustStep,
  cancelPass,
  copyWorkflow,
  decideIssue,
  deferReviewer,
  postMessage,
  readPublished,
  readRechecks,
  readResearch,
  readWorkflow,
  saveWorkflow,
  setWebhook,
  startPass,
  testChoice,
  undoIssue,
} from '../../../zero-schema/automation/workflow/verbs.ts';
import {REVIEWERS} from '../../../zero-schema/automation/workflow/workflow.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {findRow, patchRow} from '../../../zero-schema/core/verbs/rows.ts';
import {cancelBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getRecord, getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Feature} from '../../core/feature.ts';
import {clockTask} from '../../core/jobs/clock.ts';
import {enqueue} from '../../core/jobs/task.ts';
import {dispatch} from '../../core/verbs/dispatch.ts';
import {implement} from '../../core/verbs/handler.ts';
import {storeWebhook} from '../../review/digests/webhook.ts';
import {decide, takeBack, test} from './decide.ts';
import {dueDrift} from './drift.ts';
import {sendWebhook} from './finalizer.ts';
import {budgetLeft, guardAutonomy} from './guard.ts';
import {findLapsed, withdrawTask} from './lapse.ts';
import {outlineOf} from './look.ts';
import {measure} from './measure.ts';
import {beginDue, beginPass, passTask} from './pass.ts';
import {listPublished, publishedRoutes} from './published.ts';
import {listRechecks} from './rechecks.ts';
import {copy, defer, openWorkflow, save} from './save.ts';

export const workflow: Feature = {
  guard: guardAutonomy,
  routes: publishedRoutes,
  tasks: [withdrawTask, passTask, clockTask, sendWebhook],
  async webhookChanged({sql}, sheetId, isSet) {
    await sql`update workflows set has_webhook = ${isSet} where id = ${sheetId}`;
  },
  startDue: beginDue,
  handlers: [
    implement(saveWorkflow, save),
    implement(copyWorkflow, (scope, {sheetId, from}) => copy(scope, sheetId, from.sheetId)),
    implement(deferReviewer, defer),
    implement(readResearch, async (scope, {sheetId}) =>
      scope.tx.run(latestResearch((await getSheet(scope, sheetId)).id)),
    ),
    implement(readPublished, async (scope, {sheetId}) =>
      listPublished(scope.sql, scope.actor.workspaceId, (await getSheet(scope, sheetId)).id),
    ),
    implement(decideIssue, decide),
    implement(testChoice, test),
    implement(undoIssue, takeBack),

    implement(readRechecks, async (scope, {sheetId, recordId}) => {
      if (recordId) await getRecord(scope, recordId);
      return listRechecks(scope.sql, await getSheet(scope, sheetId), recordId);
    }),

    implement(readWorkflow, async (scope, {sheetId}) => {
      await getSheet(scope, sheetId);
      const found = await findRow(scope, 'workflows', sheetId);
      if (!found) return null;
      const seen = await outlineOf(scope, found);
      const lapsed = await findLapsed(scope, sheetId);
      const open = await scope.tx.run(zql.pulseIssues.where('sheetId', sheetId).where('status', 'open'));
      return {
        workflow: found,
        values: await Promise.all(found.goals.map(goal => measure(scope.sql, seen, goal, scope.now))),
        issues: open.filter(({id}) => !lapsed.some(({issueId}) => issueId === id)),
        lapsed,
        drift: (await dueDrift(scope, seen)).map(({title}) => title),
        budgetLeft: await budgetLeft(scope.sql, found),
      };
    }),

    implement(adjustStep, async (scope, {sheetId, stepId, enabled, place}) => {
      const opened = await openWorkflow(scope, sheetId);
      const step = opened.steps.find(({id}) => id === stepId);
      if (!step) throw new Refusal('not-found', `The plan has no step called ${stepId}.`);
      const steps = opened.steps
        .filter(each => each !== step)
        .toSpliced(place ?? opened.steps.indexOf(step), 0, {...step, enabled: enabled ?? step.enabled});
      await patchRow(scope, 'workflows', opened, {steps});
      scope.journal.summary = `changed the workflow’s step ${step.bundleKey}`;
    }),

    implement(startPass, async (scope, {sheetId, kind, focus}) => {
      const opened = await openWorkflow(scope, sheetId);
      const [drift] = REVIEWERS.some(each => each === kind)
        ? await dueDrift(scope, await outlineOf(scope, opened))
        : [];
      if (drift) throw new Refusal('locked', `Plan Drift is due, so run a Workflow Pulse first. ${drift.title}.`);
      scope.journal.summary = kind === 'run' ? 'ran the workflow’s plan' : 'started a workflow review';
      return {passId: await beginPass(scope, opened, kind, scope.now, focus)};
    }),

    implement(cancelPass, async (scope, {sheetId}) => {
      const {sql, tx, actor, journal} = scope;
      await getSheet(scope, sheetId);
      const stopped =
        await sql`update pulse_passes set status = 'cancelled' where sheet_id = ${sheetId} and status = 'running'`;
      if (stopped.count === 0) throw new Refusal('conflict', 'This workflow is not running.');
      const batches = zql.batches.where('sheetId', sheetId).where('via', 'workflow').where('recordId', 'IS', null);
      for (const {id} of await tx.run(batches.where('status', 'IN', ['running', 'paused'])))
        await dispatch(scope, actor, {name: cancelBatch.name, args: {batchId: id}});
      Object.assign(journal, {sheetId, summary: 'cancelled a workflow pass'});
    }),

    implement(setWebhook, async (scope, {sheetId, url}) => {
      await openWorkflow(scope, sheetId);
      await storeWebhook(scope, sheetId, url);
    }),

    implement(postMessage, async (scope, message) => {
      if (!(await openWorkflow(scope, message.sheetId)).hasWebhook)
        throw new Refusal('conflict', 'This workflow has no webhook.');
      await enqueue(scope.sql, sendWebhook, message);
      scope.journal.summary = 'sent a message to the workflow’s webhook';
    }),
  ],
};
