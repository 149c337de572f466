import {expect, onTestFinished, test} from 'vitest';
import {decideIssue, readRechecks, readWorkflow} from '../../../zero-schema/automation/workflow/verbs.ts';
import {markNoData} from '../../../zero-schema/enrich/packs/target-verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {startWorkflowApp} from './testing/scene.ts';

const app = await startWorkflowApp();
const REVIEW = 'https://groundworkreview.example';

test('every link that is due is rechecked with a receipt, and only one that is gone is put to a person', async () => {
  const team = await app.team();
  const links = [
    `${REVIEW}/articles/the-overlooked-middle`,
    `${REVIEW}/data/grant-sizes`,
    ...Array(208).fill(`${REVIEW}/articles/2041`),
  ];
  const {sheetId, recordIds, text} = await team.importRows([
    ['Name', 'Website', 'News page'],
    ...links.map((link, n) => [`Org ${n}`, `org${n}.example`, link]),
  ]);
  const s = await app.withWorkflow(team, sheetId, 'news-page');
  await s.save({
    goals: [{metric: 'freshness', columnId: s.target, target: 90, by: '2099-01-01'}],
    steps: [{id: 'links', bundleKey: 'news-page', mode: 'recheck-links'}],
  });
  const freshness = async () => (await team.owner.call(readWorkflow, {sheetId}))?.values[0];
  expect(await freshness()).toBeNull();
  expect((await s.pass('run')).of('steps')?.note).toContain('210 rows rechecked, 1 changed, 1 could not be told');
  expect(await freshness()).toBeCloseTo((100 * 208) / 209);
  expect((await team.viewer.call(readRechecks, {sheetId})).slice(0, 3)).toMatchObject(
    [
      [false, 404],
      [null, 500],
      [true, 200],
    ].map(([isSound, status], n) => ({
      name: `Org ${n}`,
      isSound,
      receipt: {exchanges: [{status, request: {url: links[n]}}]},
    })),
  );
  expect((await s.pass('run')).of('steps')?.note).toContain('1 row rechecked');
  const faults = await s.faults();
  expect(faults).toMatchObject([{title: 'The news page of Org 0 is gone', evidence: {exchanges: [{status: 404}]}}]);
  await team.owner.call(decideIssue, {issueId: faults[0].id, approve: true});
  expect(await text(recordIds[0], 'News page')).toBe('');
});

test('a link that answers again closes its decision', async () => {
  const state = {status: 404};
  const site = await startMockSite((_, response) => response.writeHead(state.status).end());
  onTestFinished(site.close);
  const s = await app.scene({rows: 1});
  await s.owner.call(setCell, {recordId: s.recordIds[0], columnId: s.target, text: `${site.url}/news`});
  await s.save({steps: [{id: 'links', bundleKey: 'mention', mode: 'recheck-links', olderThanDays: 0}]});
  await s.pass('run');
  expect(await s.faults()).toMatchObject([{status: 'open'}]);
  state.status = 200;
  await s.pass('run');
  expect(await s.faults()).toMatchObject([
    {status: 'closed', outcome: 'not-a-problem', decision: {status: 'withdrawn'}},
  ]);
});

test('an old "no data" mark is put to a person if a free connector now finds something', async () => {
  const team = await app.team();
  const {sheetId, idOf} = await team.sample();
  const s = await app.withWorkflow(team, sheetId, 'news-page');
  const mark = (name: string, marked = true) =>
    team.owner.call(markNoData, {recordId: idOf(name), packKey: 'news-page', marked});
  await mark('Averlock');
  const step = {id: 'marks', bundleKey: 'news-page', mode: 'recheck-no-data'} as const;
  await s.save({steps: [step]});
  expect((await s.pass('run')).of('steps')?.note).toContain('0 rows rechecked');
  await s.save({steps: [{...step, olderThanDays: 0}]});
  await s.pass('run');
  await s.pass('run');
  expect(await s.faults()).toMatchObject([
    {
      title: expect.stringMatching(/Averlock.*may have/),
      outcome: 'decision',
      evidence: {fireIds: [expect.any(String)]},
    },
  ]);
  await mark('Averlock', false);
  await s.pass('run');
  expect(await s.faults()).toMatchObject([{status: 'closed'}]);
});

test('a parked domain is not sound', async () => {
  const parked =
    '<title>alder.example is for sale</title><h1>This domain is for sale</h1><p>Buy this domain today.</p>';
  const site = await startMockSite((_, response) => response.writeHead(200, {'content-type': 'text/html'}).end(parked));
  onTestFinished(site.close);
  const s = await app.scene({rows: 1});
  await s.owner.call(setCell, {recordId: s.recordIds[0], columnId: s.target, text: `${site.url}/news`});
  await s.save({steps: [{id: 'links', bundleKey: 'mention', mode: 'recheck-links', olderThanDays: 0}]});
  await s.pass('run');
  expect(await s.owner.call(readRechecks, {sheetId: s.sheetId})).toMatchObject([{isSound: false}]);
});
