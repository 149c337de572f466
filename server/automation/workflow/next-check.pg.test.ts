import {expect, test} from 'vitest';
import {deferReviewer} from '../../../zero-schema/automation/workflow/verbs.ts';
import {DAY} from '../../../zero-schema/automation/workflow/workflow.ts';
import {attachBundle} from '../../../zero-schema/enrich/packs/target-verbs.ts';
import {storePack} from '../../../zero-schema/enrich/packs/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {searchPack} from '../../enrich/batches/testing/paid-search.ts';
import {startWorkflowApp} from './testing/scene.ts';

const app = await startWorkflowApp();
const goal = {metric: 'coverage', target: 90, by: '2099-01-01'} as const;

test('every goal is worked, though the first is met', async () => {
  const s = await app.scene({rows: 2});
  const {sheetId} = s;
  await s.owner.call(storePack, {sheetId, pack: searchPack({key: 'other', name: 'Other', target: 'Other'})});
  const {columnIds} = await s.owner.call(attachBundle, {sheetId, bundleKey: 'other'});
  await s.save({
    goals: [s.columnId('Town'), s.target, ...columnIds].map(columnId => ({...goal, columnId})),
    steps: ['mention', 'other'].map(key => ({id: key, bundleKey: key})),
  });
  expect((await s.pass()).of('goal')?.note).toMatch(/\(Town\) is 100%.*\(Mention\) is 0%.*\(Other\) is 0%.*2 done/);
  expect(s.search.requests).toHaveLength(4);
});

test('with nothing to do, Goal Work keeps its date through skipped passes, and a change brings it forward', async () => {
  const s = await app.scene({rows: 1});
  await s.save({steps: [], settings: {focus: 'small charities'}});
  const first = await s.pass();
  expect(first.of('goal')).toMatchObject({
    nextCheckAt: first.startedAt + 7 * DAY,
    note: expect.stringContaining('Focus: “small charities”.'),
  });
  const statusAfter = async (days: number) => (await s.passAt(first.startedAt + days * DAY)).of('goal')?.status;
  expect([await statusAfter(3), await statusAfter(6), await statusAfter(7)]).toEqual(['skipped', 'skipped', 'done']);
  await s.owner.call(setCell, {recordId: s.recordIds[0], columnId: s.columnId('Town'), text: 'York'});
  expect(await statusAfter(8)).toBe('skipped');
  await s.owner.call(setCell, {recordId: s.recordIds[0], columnId: s.target, text: 'https://typed.example'});
  expect((await s.passAt(first.startedAt + 9 * DAY)).worklist.goal).toEqual({
    due: true,
    why: 'The rows that its goals count have changed.',
  });
});

test('a deferral needs a reason and a future day, is in the worklist, and ends by itself', async () => {
  const s = await app.scene({rows: 1});
  const until = new Date(Date.now() + 20 * DAY).toISOString().slice(0, 10);
  const defer = (change: object) =>
    s.editor.call(deferReviewer, {
      sheetId: s.sheetId,
      reviewer: 'goal',
      until,
      reason: 'The survey is out.',
      ...change,
    });
  await expect(defer({reason: ' '})).rejects.toThrow('needs a reason');
  await expect(defer({until: '2020-01-01'})).rejects.toThrow('in the future');
  await defer({});
  expect((await s.pass()).worklist.goal).toEqual({
    due: false,
    why: `It is deferred until ${until}: The survey is out.`,
  });
  expect(s.search.requests).toEqual([]);
  expect((await s.passAt(Date.now() + 21 * DAY)).worklist.goal).toEqual({due: true, why: 'Its deferral has ended.'});
});

test('with no row missing, a goal for suggestions is met', async () => {
  const s = await app.scene({rows: 1});
  await s.save({goals: [{...goal, metric: 'candidates', columnId: s.columnId('Town')}], steps: []});
  expect((await s.pass()).of('goal')?.note).toContain('The goal is met. No change.');
  expect(await app.sql`select pulse_reason as why from workflows where id = ${s.sheetId}`).toEqual([
    {why: 'The goal is met and nothing is wrong.'},
  ]);
});
