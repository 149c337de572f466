import {expect, test} from 'vitest';
import {decideIssue} from '../../../zero-schema/automation/workflow/verbs.ts';
import {configureConnector} from '../../../zero-schema/enrich/connectors/verbs.ts';
import {NEWS_PAGE} from '../../../zero-schema/enrich/packs/news-page.ts';
import {storePack} from '../../../zero-schema/enrich/packs/verbs.ts';
import {startWorkflowApp} from './testing/scene.ts';

const app = await startWorkflowApp();

test('a template that fails on every row is a decision, and a rejection is remembered', async () => {
  const s = await app.scene();
  s.search.state.answer = () => 400;
  await s.pass('run');
  await s.pass();
  const [fault] = await s.faults();
  expect(fault.title).toContain('fails on every row');
  await s.owner.call(decideIssue, {issueId: fault.id, approve: false});
  await s.pass();
  expect(await s.faults()).toMatchObject([{status: 'closed', outcome: 'rejected'}]);
});

test('a template that was spoilt after it had worked goes back to the built-in one, and its rows are retried', async () => {
  const s = await app.scene({rows: 4});
  const {sheetId} = s;
  const step = NEWS_PAGE.steps[3];
  s.search.state.answer = query => (query.includes('((') ? 400 : 0);
  await s.owner.call(storePack, {sheetId, pack: {...NEWS_PAGE, steps: [step]}});
  await s.fire(s.recordIds[0], step.id);
  await s.owner.call(storePack, {sheetId, pack: {...NEWS_PAGE, steps: [{...step, params: {query: '(({{name}}'}}]}});
  await s.save({steps: [{id: 'news', bundleKey: 'news-page'}]});
  await s.pass('run');
  await s.pass('technical');
  const [fault] = await s.faults();
  expect(fault.actionTaken).toBe('Go back to the built-in template');
  await s.owner.call(decideIssue, {issueId: fault.id, approve: true});
  await s.pass('technical');
  expect(await s.faults()).toMatchObject([{outcome: 'fixed'}]);
  expect(s.search.queries.filter(query => query.startsWith('site:'))).toHaveLength(4);
});

test('a template that fails on only some rows is not a problem', async () => {
  const s = await app.scene({rows: 4});
  s.search.state.answer = query => (query === 'Org 0' ? 200 : 400);
  await s.pass('run');
  await s.pass('technical');
  expect(await s.faults()).toMatchObject([{status: 'closed', outcome: 'not-a-problem'}]);
});

test('a service at the wrong address is the owner’s to mend', async () => {
  const s = await app.scene({rows: 2});
  s.search.state.answer = () => 404;
  await s.pass('run');
  await s.pass('technical');
  expect(await s.faults()).toMatchObject([{title: 'SerpApi is not set up rightly', outcome: 'decision'}]);
  await s.owner.call(configureConnector, {account: 'serpapi', key: null});
  await expect(s.pass('technical')).rejects.toThrow('now needs a key');
});

test('a constraint on the website column keeps repairs out of it', async () => {
  const team = await app.team();
  const {sheetId, columnId, text, recordIds} = await team.importRows([
    ['Name', 'Website'],
    ['A', 'htp://www.a.example'],
    ['B', 'b.example'],
  ]);
  const s = await app.withWorkflow(team, sheetId, 'news-page');
  await s.save({constraints: [{kind: 'boundary', text: 'Leave websites', columnId: columnId('Website')}]});
  await s.pass('technical');
  expect([await s.faults(), await text(recordIds[0], 'Website')]).toEqual([[], 'htp://www.a.example']);
  await s.save({constraints: []});
  await s.pass('technical');
  expect(await text(recordIds[0], 'Website')).toBe('https://www.a.example/');
});
