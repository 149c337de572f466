import {expect, test} from 'vitest';
import {decideIssue, readWorkflow, testChoice, undoIssue} from '../../../zero-schema/automation/workflow/verbs.ts';
import {DAY, METRICS} from '../../../zero-schema/automation/workflow/workflow.ts';
import {markNoData} from '../../../zero-schema/enrich/packs/target-verbs.ts';
import {accept, discard} from '../../../zero-schema/review/triage/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {MEDIA, storiesSample} from '../../review/entity-pulse/testing/pulse.ts';
import {beginDue} from './pass.ts';
import {startWorkflowApp} from './testing/scene.ts';

const app = await startWorkflowApp();
const by = '2099-01-01';

test('each metric is read from the sheet, and is unknown until there is something to measure', async () => {
  const s = await app.scene({rows: 5});
  const {sheetId, target: columnId, recordIds} = s;
  await s.save({goals: METRICS.map(metric => ({metric, columnId, target: 1, by}))});
  const values = async () => (await s.owner.call(readWorkflow, {sheetId}))?.values;
  expect(await values()).toEqual([0, 0, null, null, null]);
  await s.owner.call(markNoData, {recordId: recordIds[4], packKey: 'mention'});
  await s.pass('run');
  const items = await app.db.run(zql.items.where('sheetId', sheetId).orderBy('title', 'asc'));
  for (const {id} of items.slice(0, 2)) await s.owner.call(accept, {itemId: id});
  await s.owner.call(discard, {itemId: items[2].id});
  await s.owner.call(setCell, {recordId: recordIds[2], columnId, text: ' \u00a0'});
  expect(await values()).toEqual([40, 50, 100, 200 / 3, 2]);
  await app.sql`update records set sources = jsonb_set(sources, ${[columnId, 'at']}::text[], '1') where id = ${recordIds[0]}`;
  expect((await values())?.[2]).toBe(50);
  const readings = zql.workflowReadings.where('sheetId', sheetId).where('measure', `cost:${columnId}`);
  expect((await app.db.run(readings)).map(({value}) => value)).toEqual([null, null]);
});

test('an action whose suggestions were all accepted still worked', async () => {
  const s = await app.scene({rows: 2});
  s.search.state.answer = query => (query === 'Org 0' ? 200 : 0);
  await s.pass();
  await s.acceptAll();
  expect((await s.pass()).of('goal')?.note).toContain('It worked: it gave 1 of 2 missing rows a suggestion');
});

test('an action that moved nothing is reported on its date, and a stalled goal is seen in the last three notes', async () => {
  await app.sql`delete from workflows`;
  const s = await app.scene({rows: 1});
  s.search.state.answer = () => 0;
  for (const _ of [1, 2, 3]) expect((await s.pass('goal')).of('goal')?.note).not.toMatch(/did not work|not moved/);
  const [passId] = await beginDue(app.services, Date.now() + 8 * DAY);
  expect((await app.ended(passId)).of('goal')?.note).toMatch(
    /not moved since the last three.*No change.*It did not work/,
  );
});

test('what people keep discarding is proposed for the brief', async () => {
  const p = await storiesSample(app);
  const s = await app.withWorkflow(p, p.sheetId, 'entity-pulse');
  await s.save({goals: [{metric: 'accept-rate', columnId: p.targets[MEDIA], target: 80, by}]});
  const {items} = await p.pulse(p.idOf('Brackwater'), {packKey: MEDIA});
  for (const {id} of items.slice(0, 3)) await p.owner.call(discard, {itemId: id, reason: 'Job adverts'});
  await s.pass('goal');
  const issues = await s.issues();
  expect(issues).toMatchObject([
    {
      title: 'Rule “job adverts” out of the brief',
      detail: 'It accounts for 3 of 3 discards.',
      outcome: 'decision',
      forecast: {metric: 'accept-rate', before: 0},
    },
  ]);
  const brief = async () => (await app.db.run(zql.briefs.where('sheetId', p.sheetId).one()))?.text;
  await p.owner.call(decideIssue, {issueId: issues[0].id, approve: true});
  expect(await brief()).toMatch(/^Grants.*Not: job adverts\.$/);
  await p.owner.call(accept, {itemId: items[3].id});
  // That story was found before the brief changed.
  expect((await s.pass('goal')).of('goal')?.note).toContain('Too early to tell: none of its results has been judged');
  const later = await p.pulse(p.idOf('Averlock'), {packKey: MEDIA});
  await p.owner.call(accept, {itemId: later.items[0].id});
  expect((await s.pass('goal')).of('goal')?.note).toContain('It worked: people accepted 1 of its 1 judged result');
  await p.owner.call(undoIssue, {issueId: issues[0].id});
  expect(await brief()).toBeNull();
});

test('a freshness goal asks for a step that rechecks', async () => {
  const s = await app.scene();
  await s.save({goals: [{metric: 'freshness', columnId: s.target, target: 90, by}]});
  await s.pass('goal');
  await s.owner.call(decideIssue, {issueId: (await s.issues())[0].id, approve: true});
  expect((await s.owner.call(readWorkflow, {sheetId: s.sheetId}))?.workflow.steps).toMatchObject([
    {mode: 'fill'},
    {mode: 'recheck-links', enabled: true},
  ]);
});

test.each([
  ['choice', 'avoid'],
  ['choice', 'freeOnly'],
  ['choice', 'rows'],
  ['boundary', 'avoid'],
  ['boundary', 'rows'],
] as const)('a %s by %s binds even at Full, and only a choice is challenged', async (kind, rule) => {
  const s = await app.scene();
  const rules = {avoid: 'serpapi', freeOnly: true, rows: [{kind: 'search', text: 'Org 1'}]};
  await s.save({constraints: [{kind, text: 'Hold back', [rule]: rules[rule]}], settings: {autonomy: 'full'}});
  await s.pass('run');
  await s.pass();
  expect(s.search.queries.toSorted()).toEqual(rule === 'rows' ? ['Org 0', 'Org 2'] : []);
  const figures = expect.stringContaining(rule === 'rows' ? '1 of 3 rows, which would cost 1 credit' : '3 of 3 rows');
  expect((await s.issues()).map(({detail}) => detail)).toEqual(kind === 'choice' ? [figures] : []);
});

test('a challenged choice is tested on a few rows while it binds, and can then be dropped', async () => {
  const s = await app.scene({rows: 7});
  s.search.state.answer = query => (query === 'Org 0' ? 0 : 200);
  await s.save({constraints: [{kind: 'choice', text: 'Pay nothing', freeOnly: true}]});
  await s.pass('goal');
  const [{id: issueId, decision}] = await s.issues();
  expect(decision?.trial?.words).toBe('Test on 5 rows, for at most 5 credits');
  await s.editor.call(testChoice, {issueId});
  await s.pass('goal');
  await expect(s.editor.call(testChoice, {issueId})).rejects.toThrow('only once');
  expect(s.search.requests).toHaveLength(5);
  expect(await s.issues()).toMatchObject([
    {status: 'open', detail: expect.stringMatching(/2 of 7 rows.*found a suggestion for 4 of 5 rows, for 5 credits/)},
  ]);
  await s.editor.call(decideIssue, {issueId, approve: true});
  await s.pass('goal');
  expect(await app.db.run(zql.fires.where('sheetId', s.sheetId))).toHaveLength(7);
});
