import {expect, test} from 'vitest';
import {decideIssue, setWebhook} from '../../../zero-schema/automation/workflow/verbs.ts';
import {LEVELS} from '../../../zero-schema/automation/workflow/workflow.ts';
import {updateColumn} from '../../../zero-schema/sheets/editing/column-verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {findVerb, VERBS} from '../../../zero-schema/verbs.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {dispatchInTransaction, scopeFor} from '../../core/verbs/dispatch.ts';
import {actorFor, guardAutonomy, NeedsDecision, UNATTENDED} from './guard.ts';
import {startWorkflowApp} from './testing/scene.ts';

const app = await startWorkflowApp();
const ALLOWED = {
  ask: ['read'],
  run: ['read', 'run', 'edit'],
  edit: ['read', 'run', 'edit', 'change'],
  full: ['read', 'run', 'edit', 'change', 'outward'],
};

test.each(LEVELS)('at %s, every verb is let through or held by its effect', async autonomy => {
  const {sheetId, workspaceId, save} = await app.scene();
  await save({settings: {autonomy}});
  const passed = new Set<string>();
  await inTransaction(app.services, async work => {
    for (const verb of VERBS) {
      const refusal = await guardAutonomy(scopeFor(work, actorFor(workspaceId, 'technical')), verb, {sheetId}).catch(
        error => error,
      );
      const mayPass = ALLOWED[autonomy].includes(verb.effect) && (verb.effect === 'read' || UNATTENDED.has(verb.name));
      expect(refusal, verb.name).toEqual(mayPass ? undefined : expect.any(NeedsDecision));
      if (!refusal) passed.add(verb.effect);
    }
  });
  expect(passed).toEqual(new Set(ALLOWED[autonomy]));
});

test('even at Full, dispatch refuses triage, typed values, goals and spending past the budget', async () => {
  const {sheetId, workspaceId, save, owner, recordIds, fire, acceptAll, target: columnId} = await app.scene();
  const [recordId] = recordIds;
  await save({settings: {autonomy: 'full'}});
  await owner.call(setCell, {recordId, columnId, text: 'mine'});
  const call = (name: string, args: object) =>
    dispatchInTransaction(app.services, actorFor(workspaceId, 'goal'), {name, args});
  await expect(call('cell.set', {recordId, columnId, text: 'theirs'})).rejects.toThrow('A person typed');
  await fire(recordIds[1], 'serpapi', 'mention');
  await acceptAll();
  await expect(call('cell.set', {recordId: recordIds[1], columnId, text: ''})).rejects.toThrow('A person accepted');
  await expect(call('item.accept_best', {sheetId, bundleKey: 'mention', least: 0})).rejects.toThrow('Only a person');
  await expect(call('workflow.save', {sheetId, goals: []})).rejects.toThrow('Only a person');
  await expect(call('batch.start', {sheetId, bundleKey: 'mention', cap: 101})).rejects.toThrow('the budget has 100');
  await expect(call('fire.start', {recordId, packKey: 'mention'})).rejects.toThrow('outside the budget');
});

test('a refused call becomes a decision that one click applies', async () => {
  const s = await app.scene();
  await s.save({settings: {autonomy: 'ask'}});
  await s.pass();
  const [issue] = await s.issues();
  expect(issue.decision?.why).toContain('Ask first');
  expect(s.search.requests).toEqual([]);
  await expect(s.viewer.call(decideIssue, {issueId: issue.id, approve: true})).rejects.toThrow('Only an editor');
  await s.editor.call(decideIssue, {issueId: issue.id, approve: true});
  await s.pass('goal');
  expect(s.search.requests).toHaveLength(3);
});

test('while Plan Drift is due, Goal Work reviews but fires nothing, even at Full', async () => {
  const s = await app.scene({query: '{{name}} {{Town}}'});
  await s.save({settings: {autonomy: 'full'}});
  await s.owner.call(updateColumn, {columnId: s.columnId('Town'), name: 'City'});
  const pass = await s.pass();
  expect(['goal', 'architecture', 'technical'].map(stage => pass.of(stage)?.status)).toEqual([
    'done',
    'skipped',
    'skipped',
  ]);
  expect((await s.issues()).find(({kind}) => kind === 'action')?.decision?.why).toContain('Plan Drift is due');
  expect(s.search.requests).toEqual([]);
  await s.pass();
  expect(s.search.requests).toHaveLength(3);
});

test.each(LEVELS)('at %s, real calls of each effect are carried out or refused at dispatch', async autonomy => {
  const {sheetId, workspaceId, save, owner, recordIds, columnId, search} = await app.scene({rows: 1});
  await save({settings: {autonomy}});
  await owner.call(setWebhook, {sheetId, url: `${search.url}/hook`});
  const calls = {
    read: {name: 'workflow.get', args: {sheetId}},
    run: {name: 'batch.start', args: {sheetId, bundleKey: 'mention', cap: 0}},
    edit: {name: 'cell.set', args: {recordId: recordIds[0], columnId: columnId('Town'), text: autonomy}},
    change: {name: 'workflow.adjust_step', args: {sheetId, stepId: 'fill', enabled: false}},
    outward: {name: 'workflow.post', args: {sheetId, text: 'Hello'}},
  };
  for (const [effect, call] of Object.entries(calls)) {
    expect(findVerb(call.name)?.effect).toBe(effect);
    // Twice, since the workflow's own repair must not count as a person's value.
    for (const _ of [1, 2]) {
      const attempt = dispatchInTransaction(app.services, actorFor(workspaceId, 'technical'), call);
      if (ALLOWED[autonomy].includes(effect)) await attempt;
      else await expect(attempt).rejects.toThrow('Autonomy is at');
    }
  }
});
