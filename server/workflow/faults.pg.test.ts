import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {startBatch} from '../../zero-schema/batches/verbs.ts';
import {accept} from '../../zero-schema/curation/verbs.ts';
import {deleteColumn, updateColumn} from '../../zero-schema/editing/column-verbs.ts';
import {zql} from '../../zero-schema/schema.ts';
import {configureConnector} from '../../zero-schema/services/verbs.ts';
import {markNoData, setCell} from '../../zero-schema/sheets/verbs.ts';
import {decideIssue, readWorkflow, undoIssue} from '../../zero-schema/workflow/verbs.ts';
import {awaitBatch} from '../batches/await-batch.ts';
import {callVerb} from '../verbs/dispatch.ts';
import {PAID, startWorkflowApp} from './testing/scene.ts';

const app = await startWorkflowApp();
const SLOW = 90_000;
const plantings = await fc.sample(
  fc.record({
    connector: fc.constantFrom(...PAID),
    column: fc.constantFrom('Town', 'Field', 'Name'),
    rows: fc.subarray([0, 1, 2], {minLength: 1, maxLength: 2}),
  }),
  {seed: 8, numRuns: 3},
);

test('a healthy sheet gains candidates, raises no fault, and is told later that it worked', async () => {
  const s = await app.scene();
  expect((await s.pass()).status).toBe('done');
  await s.pass();
  expect(await s.issues()).toMatchObject([
    {kind: 'action', outcome: 'fixed', forecast: {verdict: expect.stringMatching(/It worked.*0% to 100%/)}},
  ]);
  expect(s.search.requests).toHaveLength(3);
  await s.save({goals: [{metric: 'accept-rate', columnId: s.target, target: 50, by: '2099-01-01'}]});
  expect((await s.owner.call(readWorkflow, {sheetId: s.sheetId}))?.values).toEqual([null]);
});

test.each(plantings)(
  'deleting the input $column ends as one decision',
  async ({column, connector}) => {
    const s = await app.scene({connectors: [connector], query: `{{name}} {{${column}}}`});
    await s.owner.call(deleteColumn, {columnId: s.columnId(column)});
    await expect(s.pass('technical')).rejects.toThrow('Plan Drift is due');
    expect((await s.pass()).of('technical')).toMatchObject({
      status: 'skipped',
      note: expect.stringContaining('Plan Drift'),
    });
    expect((await s.pass('run')).status).toBe('partial');
    await s.pass();
    const faults = await s.faults();
    expect(faults).toMatchObject([
      {title: expect.stringContaining(column), status: 'open', decision: {status: 'pending'}},
    ]);
    expect(s.search.requests).toEqual([]);
    await s.owner.call(decideIssue, {issueId: faults[0].id, approve: true});
    expect((await s.pass('run')).of('steps')?.note).toContain('3 found');
  },
  SLOW,
);

test.each(plantings.slice(0, 2))(
  'throttled fires of $connector on rows $rows are retried and fixed',
  async ({connector, rows}) => {
    const s = await app.scene({connectors: [connector]});
    s.search.state.answer = query => (rows.some(n => query.includes(`Org ${n}`)) ? 429 : 200);
    await s.pass('run');
    s.search.state.answer = () => 200;
    await s.pass();
    const faults = await s.faults();
    expect(faults).toMatchObject([{title: expect.stringContaining('throttled'), status: 'closed', outcome: 'fixed'}]);
    expect(faults[0].evidence.recordIds).toEqual(rows.map(n => s.recordIds[n]));
  },
  SLOW,
);

test.each(PAID)(
  'a key that %s rejects is one decision, open until the fault has gone',
  async connector => {
    const s = await app.scene({connectors: [connector]});
    s.search.state.answer = () => 401;
    await s.pass('run');
    await s.pass();
    await s.pass();
    const faults = await s.faults();
    expect(faults).toMatchObject([
      {title: expect.stringContaining('rejected its key'), outcome: 'decision', timesSeen: 2},
    ]);
    s.search.state.answer = () => 200;
    await s.owner.call(decideIssue, {issueId: faults[0].id, approve: true});
    expect(await s.faults()).toMatchObject([{status: 'open', decision: {status: 'approved'}}]);
    await s.pass();
    expect(await s.faults()).toMatchObject([{status: 'closed', outcome: 'fixed'}]);
  },
  SLOW,
);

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

test('drift follows a rename when it may edit, and reports a retyped column and a lost key', async () => {
  const s = await app.scene({query: '{{name}} {{Town}} {{Field}}'});
  await s.save({settings: {autonomy: 'edit'}});
  await s.owner.call(updateColumn, {columnId: s.columnId('Town'), name: 'City'});
  await s.owner.call(updateColumn, {columnId: s.columnId('Field'), type: 'number'});
  await s.owner.call(configureConnector, {account: 'serpapi', key: null});
  await s.pass('drift');
  expect((await s.faults()).map(({title, outcome}) => `${outcome}: ${title}`)).toEqual([
    'fixed: Mention reads “Town”, which is now “City”',
    'decision: SerpApi now needs a key',
    'decision: The column “Field” changed from text to number',
  ]);
  const pack = await app.db.run(zql.packs.where('workspaceId', s.workspaceId).one());
  expect(pack?.definition.steps[0].params.query).toBe('{{name}} {{City}} {{Field}}');
});

test('a step that runs before its input is moved after it', async () => {
  const team = await app.team();
  const {sheetId} = await team.sample();
  const s = await app.withWorkflow(team, sheetId, 'news-page');
  await s.save({
    steps: [
      {id: 'news', bundleKey: 'news-page'},
      {id: 'sites', bundleKey: 'website'},
    ],
    settings: {autonomy: 'edit'},
  });
  await s.pass('drift');
  expect((await team.owner.call(readWorkflow, {sheetId}))?.workflow.steps.map(({id}) => id)).toEqual(['sites', 'news']);
});

test.each([false, true])(
  'a moved site is fixed unless a person typed it (typed: %s)',
  async isTyped => {
    const team = await app.team();
    const sheet = await team.sample();
    const s = await app.withWorkflow(team, sheet.sheetId, 'news-page');
    const recordId = sheet.idOf('Kelderby');
    const old = await sheet.text(recordId, 'Website');
    if (isTyped)
      for (const text of ['', old])
        await team.owner.call(setCell, {recordId, columnId: sheet.columnId('Website'), text});
    await team.fire(recordId);
    await s.pass('technical');
    const faults = await s.faults();
    expect(faults).toMatchObject([
      {title: expect.stringContaining('has moved'), outcome: isTyped ? 'decision' : 'fixed'},
    ]);
    expect((await sheet.text(recordId, 'Website')) === old).toBe(isTyped);
    if (isTyped) {
      await team.owner.call(setCell, {recordId, columnId: sheet.columnId('Website'), text: 'newer.example'});
      return expect(team.owner.call(decideIssue, {issueId: faults[0].id, approve: true})).rejects.toThrow(
        'changed since',
      );
    }
    expect(await app.db.run(zql.events.where('id', faults[0].undoable[0]).one())).toMatchObject({
      via: 'workflow',
      rule: 'Workflow Pulse, Technical',
    });
    await team.owner.call(undoIssue, {issueId: faults[0].id});
    await s.pass('technical');
    expect(await sheet.text(recordId, 'Website')).toBe(old);
  },
  SLOW,
);

test(
  'rechecks put a dead link and an outdated "no data" mark to a person',
  async () => {
    const team = await app.team();
    const sheet = await team.sample();
    const s = await app.withWorkflow(team, sheet.sheetId, 'news-page');
    const text = 'https://groundworkreview.example/articles/the-overlooked-middle';
    await team.owner.call(setCell, {recordId: sheet.idOf('Brackwater'), columnId: s.target, text});
    await team.owner.call(markNoData, {recordId: sheet.idOf('Averlock'), packKey: 'news-page'});
    await s.save({
      steps: (['recheck-links', 'recheck-no-data'] as const).map(mode => ({
        id: mode,
        mode,
        bundleKey: 'news-page',
        olderThanDays: 0,
      })),
    });
    await s.pass('run');
    expect(await s.faults()).toMatchObject([
      {title: expect.stringMatching(/Averlock.*may have/), outcome: 'decision'},
      {title: expect.stringMatching(/Brackwater.*is gone/), outcome: 'decision'},
    ]);
  },
  SLOW,
);

test(
  'a wasteful chain is a proposal with figures, after three runs and even at Full',
  async () => {
    const s = await app.scene({rows: 6, connectors: PAID});
    await s.save({settings: {autonomy: 'full'}});
    s.search.state.answer = (_, connector) => (connector === 'serpapi' ? 0 : 200);
    for (const start of [0, 2, 4]) {
      expect((await s.pass('architecture')).of('architecture')?.note).toContain('No change');
      const filter = [{kind: 'records' as const, ids: s.recordIds.slice(start, start + 2)}];
      const {batchId} = await callVerb(app.services, {...s.owner.actor, via: 'cli'}, startBatch, {
        sheetId: s.sheetId,
        bundleKey: 'mention',
        filter,
        cap: 10,
      });
      await awaitBatch(app.services, batchId);
    }
    for (const {id} of await app.db.run(zql.items.where('sheetId', s.sheetId)))
      await s.owner.call(accept, {itemId: id});
    await s.pass();
    expect(await s.issues()).toMatchObject([
      {
        kind: 'proposal',
        outcome: 'decision',
        title: 'SerpApi never wins in Mention',
        detail: expect.stringContaining('0 accepted from 6 fires, for 6 credits'),
      },
    ]);
    expect((await s.pass()).of('architecture')?.note).toContain('Its next check is on');
  },
  SLOW,
);

test.each([
  ['choice', 1],
  ['boundary', 0],
] as const)('a %s binds, and is challenged %i times', async (kind, count) => {
  const s = await app.scene();
  await s.save({constraints: [{kind, text: 'No SerpApi', avoid: 'serpapi'}], settings: {autonomy: 'full'}});
  await s.pass('run');
  await s.pass();
  expect(s.search.requests).toEqual([]);
  expect((await s.issues()).map(({detail}) => detail)).toEqual(
    Array(count).fill(expect.stringContaining('3 of 3 rows')),
  );
});
