import {expect, test} from 'vitest';
import {sampleTruth} from '../../../connectors/sample/ground-truth.ts';
import {decideIssue} from '../../../zero-schema/automation/workflow/verbs.ts';
import {NEWS_PAGE} from '../../../zero-schema/enrich/packs/news-page.ts';
import {storePack} from '../../../zero-schema/enrich/packs/verbs.ts';
import {startWorkflowApp} from './testing/scene.ts';

const app = await startWorkflowApp();

async function listOf(rows: string[][]) {
  const team = await app.team();
  const sheet = await team.importRows([['Name', 'Website'], ...rows]);
  await team.owner.call(storePack, {sheetId: sheet.sheetId, pack: {...NEWS_PAGE, steps: NEWS_PAGE.steps.slice(0, 1)}});
  const websites = () => Promise.all(sheet.recordIds.map(id => sheet.text(id, 'Website')));
  return {...team, ...(await app.withWorkflow(team, sheet.sheetId, 'news-page')), websites};
}

test.each(['run', 'full'] as const)('at %s, only the spelling of one address is mended unasked', async autonomy => {
  const [two, warned] = ['formerly www.old.example, now acme.example', 'www.b.example (hacked, do not use)'];
  const s = await listOf([
    ['A', two],
    ['B', warned],
    ['C', 'htp://c.example'],
    ['D', 'd.example'],
    ['E', 'e.example'],
  ]);
  await s.save({settings: {autonomy}});
  await s.pass('technical');
  expect((await s.websites()).slice(0, 3)).toEqual([two, warned, 'https://c.example/']);
  const [a, b] = await s.faults();
  expect(b).toMatchObject({outcome: 'decision', detail: `It says “${warned}”.`});
  expect(a.decision?.choices.map(({words}) => words)).toEqual(['Keep only old.example', 'Keep only acme.example']);
  await expect(s.owner.call(decideIssue, {issueId: a.id, approve: true})).rejects.toThrow('choice from 0 to 1');
  await s.owner.call(decideIssue, {issueId: a.id, approve: true, choice: 1});
  expect((await s.websites())[0]).toBe('https://acme.example/');
});

test('at the default autonomy, a site that has moved is a decision', async () => {
  const {name, typed, website} = sampleTruth().find(({quirk}) => quirk === 'moved');
  const s = await listOf([[name, typed]]);
  await s.pass('run');
  await s.pass('technical');
  expect(await s.websites()).toEqual([typed]);
  await s.owner.call(decideIssue, {issueId: (await s.faults())[0].id, approve: true});
  expect(await s.websites()).toEqual([website]);
});
