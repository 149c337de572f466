import {expect, onTestFinished, test} from 'vitest';
import {setCell} from '../../zero-schema/sheets/verbs.ts';
import {VERBS} from '../../zero-schema/verbs/registry.ts';
import {decideIssue} from '../../zero-schema/workflow/verbs.ts';
import {LEVELS} from '../../zero-schema/workflow/workflow.ts';
import {inTransaction} from '../database/transaction.ts';
import {startMockModel} from '../models/testing/mock-model.ts';
import {dispatchAlone, scopeFor} from '../verbs/dispatch.ts';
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
  const {
    sheetId,
    workspaceId,
    save,
    owner,
    recordIds: [recordId],
    target: columnId,
  } = await app.scene();
  await save({settings: {autonomy: 'full'}});
  await owner.call(setCell, {recordId, columnId, text: 'mine'});
  const call = (name: string, args: object) => dispatchAlone(app.services, actorFor(workspaceId, 'goal'), {name, args});
  await expect(call('cell.set', {recordId, columnId, text: 'theirs'})).rejects.toThrow('A person typed');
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

test('a model researches through verbs, sees its last notes, and meets the same guard', async () => {
  const s = await app.scene({rows: 1});
  const args = JSON.stringify({sheetId: s.sheetId, stepId: 'fill', enabled: false});
  const model = await startMockModel(({prompt}) =>
    prompt.includes('Org 0')
      ? {
          reads: [],
          conclusion: 'Stop paying.',
          actions: ['workflow.adjust_step', 'sheet.archive'].map(verb => ({verb, args, title: verb, why: 'Dear.'})),
        }
      : {reads: [{verb: 'record.list', args: JSON.stringify({sheetId: s.sheetId})}], actions: [], conclusion: ''},
  );
  onTestFinished(model.close);
  await model.useIn(app.sql, s.workspaceId);
  await s.save({settings: {goalModel: 'mock-small'}});
  expect((await s.pass('goal')).of('goal')?.note).toMatch(/Stop paying.*sheet.archive is not offered/);
  expect((await s.issues()).find(({title}) => title === 'workflow.adjust_step')?.decision?.why).toContain(
    'Edit workflow',
  );
  await s.pass('goal');
  expect(model.asked[2].prompt).toContain('Stop paying');

  model.answerWith(() => 'Not the structure asked for');
  const pass = await s.pass();
  expect([pass.status, pass.of('goal')?.status, pass.of('finalizer')?.status]).toEqual(['partial', 'failed', 'done']);
});
