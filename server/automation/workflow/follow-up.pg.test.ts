import {expect, test} from 'vitest';
import {decideIssue, readWorkflow} from '../../../zero-schema/automation/workflow/verbs.ts';
import {DAY} from '../../../zero-schema/automation/workflow/workflow.ts';
import {discard} from '../../../zero-schema/review/triage/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {withdrawTask} from './lapse.ts';
import {startWorkflowApp} from './testing/scene.ts';

const app = await startWorkflowApp();
type Scene = Awaited<ReturnType<typeof app.scene>>;

const type = (s: Scene, row: number) =>
  s.owner.call(setCell, {recordId: s.recordIds[row], columnId: s.target, text: 'https://typed.example'});
const verdictOf = async (s: Scene) => (await s.issues()).find(({kind}) => kind === 'action')?.forecast?.verdict;

test('cells that a person typed, and suggestions from a person’s own fires, are not the action’s doing', async () => {
  const s = await app.scene({rows: 3});
  s.search.state.answer = () => 0;
  await s.pass('goal');
  s.search.state.answer = () => 200;
  await s.fire(s.recordIds[2], 'serpapi', 'mention');
  await type(s, 0);
  await type(s, 1);
  await s.pass('goal');
  const nothing = 'it gave 0 of 3 missing rows a suggestion that nobody has discarded.';
  expect(await verdictOf(s)).toBe(`Too early to tell: ${nothing}`);
  await s.passAt(Date.now() + 8 * DAY, 'goal');
  expect(await verdictOf(s)).toBe(`It did not work: ${nothing}`);
});

test('a verdict is taken back when people discard what the action found', async () => {
  const s = await app.scene({rows: 1});
  await s.pass('goal');
  await s.pass('goal');
  expect(await verdictOf(s)).toMatch(/^It worked: it gave 1 of 1/);
  for (const {id} of await app.db.run(zql.items.where('sheetId', s.sheetId))) await s.owner.call(discard, {itemId: id});
  await s.passAt(Date.now() + 8 * DAY, 'goal');
  expect(await verdictOf(s)).toMatch(/^It did not work: it gave 0 of 1/);
});

test('a decision with nothing left to do withdraws itself, with no review', async () => {
  const s = await app.scene({rows: 2});
  await s.save({settings: {autonomy: 'ask'}});
  await s.pass('goal');
  const [{id: issueId}] = await s.issues();
  const read = () => s.viewer.call(readWorkflow, {sheetId: s.sheetId});
  await type(s, 0);
  expect(await read()).toMatchObject({issues: [{id: issueId}], lapsed: [], values: [50]});
  await type(s, 1);
  expect(await read()).toMatchObject({issues: [], lapsed: [{issueId, why: 'No row is left to fire on.'}]});
  await withdrawTask.run({}, {services: app.services, isLast: true, signal: new AbortController().signal});
  expect(await s.issues()).toMatchObject([{status: 'closed', outcome: 'withdrawn', decision: {status: 'withdrawn'}}]);
  await expect(s.owner.call(decideIssue, {issueId, approve: true})).rejects.toThrow('was withdrawn');
});
