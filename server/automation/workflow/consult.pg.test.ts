import {expect, onTestFinished, test} from 'vitest';
import {decideIssue, readWorkflow} from '../../../zero-schema/automation/workflow/verbs.ts';
import {savePrompt} from '../../../zero-schema/enrich/prompts/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {startMockModel} from '../../enrich/models/testing/mock-model.ts';
import {startWorkflowApp} from './testing/scene.ts';

const app = await startWorkflowApp();

async function withModel(options = {rows: 1}) {
  const s = await app.scene(options);
  const model = await startMockModel();
  onTestFinished(model.close);
  await model.useIn(app.sql, s.workspaceId);
  await s.save({settings: {goalModel: 'mock-small', upkeepModel: 'mock-large'}});
  const call = (verb: string, args = {}) => ({
    verb,
    args: JSON.stringify({sheetId: s.sheetId, ...args}),
    title: verb,
    why: 'Dear.',
  });
  const switchOff = call('workflow.adjust_step', {stepId: 'fill', enabled: false});
  const issue = async (title: string) => (await s.issues()).find(each => each.title === title);
  return {...s, model, call, switchOff, issue};
}

test('a model researches through verbs, sees its last notes, and meets the same guard', async () => {
  const {model, call, ...s} = await withModel();
  model.answerWith(({prompt}) =>
    prompt.includes('Org 0')
      ? {reads: [], conclusion: 'Stop paying.', actions: [s.switchOff, call('sheet.archive')]}
      : {reads: [call('record.list')], actions: [], conclusion: ''},
  );
  expect((await s.pass('goal')).of('goal')?.note).toMatch(/Stop paying.*sheet.archive is not offered/);
  expect((await s.issue('workflow.adjust_step'))?.decision?.why).toContain('Edit workflow');
  await s.pass('goal');
  expect(model.asked[2]).toMatchObject({model: 'mock-small', prompt: expect.stringContaining('Stop paying')});
  expect(await s.issues()).toHaveLength(2);

  model.answerWith(() => 'Not the structure asked for');
  const pass = await s.pass();
  expect([pass.status, pass.of('goal')?.status, pass.of('finalizer')?.status]).toEqual(['partial', 'failed', 'done']);
  expect((await s.issue('workflow.adjust_step'))?.status).toBe('open');
});

test('each request is a credit of the budget, and a model that has none left asks for more', async () => {
  const {model, call, ...s} = await withModel();
  model.answerWith(() => ({reads: [call('record.list')], actions: [], conclusion: 'Enough.'}));
  await s.save({steps: [], settings: {budget: 2}});
  expect((await s.pass('goal')).of('goal')).toMatchObject({
    cost: 2,
    note: expect.stringContaining('budget is used up'),
  });
  await s.pass('goal');
  expect(model.asked).toHaveLength(2);
  const issues = await s.issues();
  expect(issues).toMatchObject([{outcome: 'decision', actionTaken: 'Raise the budget to 32 credits a month'}]);
  await s.owner.call(decideIssue, {issueId: issues[0].id, approve: true});
  expect((await s.pass('goal')).of('goal')?.note).toContain('Enough.');
  expect((await s.owner.call(readWorkflow, {sheetId: s.sheetId}))?.budgetLeft).toBe(27);
});

test('even at Full, what breaks a constraint is left undone, and one in words alone is for a person to check', async () => {
  const {model, call, ...s} = await withModel();
  model.answerWith(() => ({reads: [], conclusion: '', actions: [call('batch.start', {bundleKey: 'mention', cap: 5})]}));
  await s.save({
    settings: {autonomy: 'full'},
    constraints: [{kind: 'boundary', text: 'Not Leeds', rows: [{kind: 'search', text: 'Leeds'}]}],
  });
  await s.pass('goal');
  expect(await s.issues()).toMatchObject([
    {status: 'closed', actionTaken: expect.stringContaining('“Not Leeds” rules it out')},
  ]);
  expect(s.search.requests).toEqual([]);

  model.answerWith(() => ({reads: [], conclusion: '', actions: [s.switchOff]}));
  await s.save({constraints: [{kind: 'boundary', text: 'Keep searching'}]});
  await s.pass('goal');
  expect((await s.issue('workflow.adjust_step'))?.decision?.why).toContain('“Keep searching”');
});

test('Architecture asks the upkeep model, only proposes, and waits longer after three notes of no change', async () => {
  const {model, ...s} = await withModel({rows: 3});
  model.answerWith(() => ({reads: [], conclusion: 'Sound.', actions: []}));
  await s.save({settings: {autonomy: 'full'}});
  await s.runInThirds();
  for (const _ of [1, 2, 3])
    expect((await s.pass('architecture')).of('architecture')?.note).toBe('No change. mock-large: Sound.');
  expect((await s.pass('architecture')).of('architecture')?.note).toContain('waits four weeks');
  model.answerWith(() => ({reads: [], conclusion: 'Too dear.', actions: [s.switchOff]}));
  await s.pass('architecture');
  expect(await s.issues()).toMatchObject([{kind: 'proposal', decision: {why: 'Architecture only proposes.'}}]);
});

test('a prompt is a step like any other, and a cheaper model is proposed once its answers are accepted', async () => {
  const {model, sheetId, ...s} = await withModel({rows: 6});
  model.answerWith(() => 'Funds libraries.');
  const prompt = {name: 'Mission', template: 'Describe {{Name}}.', outputs: [{name: 'Mission'}], model: 'mock-large'};
  const {packKey: bundleKey} = await s.owner.call(savePrompt, {sheetId, prompt});
  await s.save({settings: {goalModel: null, upkeepModel: null}});
  await s.runInThirds(undefined, bundleKey);
  await s.acceptAll();
  await s.pass('architecture');
  const issues = await s.issues();
  expect(issues).toMatchObject([{title: 'Mission may do as well with mock-small'}]);
  await s.owner.call(decideIssue, {issueId: issues[0].id, approve: true});
  expect((await app.db.run(zql.packs.where('key', bundleKey).one()))?.definition.steps[0].params.model).toBe(
    'mock-small',
  );
  expect((await s.owner.call(readWorkflow, {sheetId}))?.budgetLeft).toBe(94);
});
