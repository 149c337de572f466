import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {sampleTruth} from '../../../connectors/sample/ground-truth.ts';
import {decideIssue, readWorkflow, undoIssue} from '../../../zero-schema/automation/workflow/verbs.ts';
import {NEWS_PAGE} from '../../../zero-schema/enrich/packs/news-page.ts';
import {storePack} from '../../../zero-schema/enrich/packs/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {deleteColumn} from '../../../zero-schema/sheets/editing/column-verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {HEADERS, startWorkflowApp} from './testing/scene.ts';
import {PAID} from './testing/search.ts';

// Each fault is planted on columns, rows and connectors that a seed picks. WINNOW_SEED picks others.
const app = await startWorkflowApp();
const ROWS = [0, 1, 2, 3];
const planting = fc.record({
  connectors: fc.shuffledSubarray([...PAID], {minLength: 2, maxLength: 2}),
  column: fc.constantFrom(...HEADERS),
  rows: fc.subarray(ROWS, {minLength: 1, maxLength: 3}),
  order: fc.shuffledSubarray(HEADERS, {minLength: HEADERS.length}),
  pick: fc.nat(),
});
const seed = Number(process.env.WINNOW_SEED ?? 8);
const plantings = async (salt: number) =>
  await fc.sample(planting, {seed: seed * 100 + salt, numRuns: 2, unbiased: true});
type Planting = Awaited<ReturnType<typeof plantings>>[number];

const sceneOf = ({connectors, column, order}: Planting, more = {}) =>
  app.scene({rows: ROWS.length, order, connectors: connectors.slice(0, 1), query: `{{name}} {{${column}}}`, ...more});
const isAmong = (rows: number[], query: string) => rows.some(n => query.includes(`Org ${n}`));

test.each(await plantings(0))(
  'a healthy sheet gains suggestions from $connectors.0 and raises no fault',
  async planted => {
    const s = await sceneOf(planted);
    for (const n of planted.rows)
      await s.owner.call(setCell, {recordId: s.recordIds[n], columnId: s.target, text: 'https://known.example'});
    await s.save({goals: [{metric: 'candidates', columnId: s.target, target: 100, by: '2099-01-01'}]});
    const held = async () => (await s.owner.call(readWorkflow, {sheetId: s.sheetId}))?.values[0];
    expect([await held(), (await s.pass()).status, await held()]).toEqual([0, 'done', 100]);
    await s.pass();
    expect(await s.issues()).toMatchObject([
      {
        kind: 'action',
        outcome: 'fixed',
        forecast: {verdict: expect.stringMatching(/^It worked: it gave (\d) of \1 missing rows? a suggestion/)},
      },
    ]);
    expect(s.search.requests).toHaveLength(ROWS.length - planted.rows.length);
  },
);

test.each(await plantings(1))('deleting $column, which $connectors.0 reads, ends as one decision', async planted => {
  const s = await sceneOf(planted);
  await s.owner.call(deleteColumn, {columnId: s.columnId(planted.column)});
  await expect(s.pass('technical')).rejects.toThrow('Plan Drift is due');
  expect((await s.pass()).of('technical')).toMatchObject({
    status: 'skipped',
    note: expect.stringContaining('Plan Drift'),
  });
  expect((await s.pass('run')).status).toBe('partial');
  await s.pass();
  const faults = await s.faults();
  expect(faults).toMatchObject([
    {title: expect.stringContaining(planted.column), status: 'open', decision: {status: 'pending'}},
  ]);
  expect(s.search.requests).toEqual([]);
  await s.owner.call(decideIssue, {issueId: faults[0].id, approve: true});
  expect((await s.pass('run')).of('steps')?.note).toContain('4 found');
});

test.each(await plantings(2))('throttled fires of $connectors.0 on rows $rows are retried and fixed', async planted => {
  const s = await sceneOf(planted);
  s.search.state.answer = query => (isAmong(planted.rows, query) ? 429 : 200);
  await s.pass('run');
  s.search.state.answer = () => 200;
  const sent = s.search.requests.length;
  await s.pass();
  await s.pass();
  const faults = await s.faults();
  expect(faults).toMatchObject([{title: expect.stringContaining('throttled'), status: 'closed', outcome: 'fixed'}]);
  expect(faults[0].evidence.recordIds).toEqual(planted.rows.map(n => s.recordIds[n]));
  expect(s.search.requests).toHaveLength(sent + planted.rows.length);
});

test.each(await plantings(3))(
  'a key that $connectors.0 rejects on rows $rows is one decision, open until the fault has gone',
  async planted => {
    const s = await sceneOf(planted);
    s.search.state.answer = query => (isAmong(planted.rows, query) ? 401 : 200);
    await s.pass('run');
    await s.pass();
    await s.pass();
    const faults = await s.faults();
    expect(faults).toMatchObject([
      {title: expect.stringContaining('rejected its key'), outcome: 'decision', timesSeen: 2},
    ]);
    expect(faults[0].evidence.recordIds).toEqual(planted.rows.map(n => s.recordIds[n]));
    s.search.state.answer = () => 200;
    await s.owner.call(decideIssue, {issueId: faults[0].id, approve: true});
    expect(await s.faults()).toMatchObject([{status: 'open', decision: {status: 'approved'}}]);
    await s.pass();
    expect(await s.faults()).toMatchObject([{status: 'closed', outcome: 'fixed'}]);
  },
);

test.each(await plantings(4))(
  'at Edit workflow, a moved or misspelt site is fixed, unless a person typed it (columns $order)',
  async ({order, pick}) => {
    const truth = sampleTruth();
    const moved = truth.find(({quirk}) => quirk === 'moved');
    const sound = truth.filter(({quirk}) => !quirk);
    const [first, second, third] = [0, 1, 2].map(n => sound[(pick + n) % sound.length]);
    const planted = [
      {name: moved.name, text: moved.typed, fixed: moved.website},
      {name: moved.name, text: moved.typed, isTyped: true},
      {name: first.name, text: first.website.replace('https', 'htp'), fixed: first.website},
      {name: second.name, text: second.website.replace('https', 'htps'), isTyped: true},
      {name: third.name, text: third.website},
    ];
    const rows = [...planted.slice(pick % 5), ...planted.slice(0, pick % 5)];
    const team = await app.team();
    const cells = ({name, text, isTyped}) =>
      order.map(header => ({Name: name, Website: isTyped ? 'old.example' : text})[header] ?? 'x');
    const sheet = await team.importRows([order, ...rows.map(cells)]);
    const {sheetId, recordIds} = sheet;
    const columnId = sheet.columnId('Website');
    for (const [at, {text, isTyped}] of rows.entries())
      if (isTyped) await team.owner.call(setCell, {recordId: recordIds[at], columnId, text});
    await team.owner.call(storePack, {sheetId, pack: {...NEWS_PAGE, steps: NEWS_PAGE.steps.slice(0, 1)}});
    const s = await app.withWorkflow(team, sheetId, 'news-page');
    await s.save({settings: {autonomy: 'edit'}});
    await s.pass('run');
    await s.pass();
    await s.pass();

    const faults = await s.faults();
    const faultOf = (at: number) => faults.find(({evidence}) => evidence.recordIds[0] === recordIds[at]);
    expect(faults).toHaveLength(4);
    for (const [at, {text, fixed, isTyped}] of rows.entries()) {
      expect(await sheet.text(recordIds[at], 'Website')).toBe(fixed ?? text);
      expect(faultOf(at)?.outcome).toBe(fixed ? 'fixed' : isTyped && 'decision');
      if (isTyped) {
        await team.owner.call(setCell, {recordId: recordIds[at], columnId, text: ''});
        await expect(team.owner.call(decideIssue, {issueId: faultOf(at).id, approve: true})).rejects.toThrow(
          'changed since',
        );
      } else if (fixed) {
        const source = (await sheet.record(recordIds[at])).sources[columnId];
        expect(source).toMatchObject({kind: 'repaired', by: null});
        expect(await app.db.run(zql.events.where('id', source.eventId).one())).toMatchObject({
          via: 'workflow',
          rule: 'Workflow Pulse, Technical',
        });
        await team.owner.call(undoIssue, {issueId: faultOf(at).id});
      }
    }
    await s.pass('technical');
    for (const [at, {text, fixed}] of rows.entries())
      if (fixed) expect(await sheet.text(recordIds[at], 'Website')).toBe(text);
  },
);

test.each(await plantings(5))(
  '$connectors.0 wasted before $connectors.1 is a proposal with figures, after three runs and even at Full',
  async planted => {
    const [wasted, winner] = planted.connectors;
    const s = await sceneOf(planted, {rows: 6, connectors: planted.connectors});
    await s.save({settings: {autonomy: 'full'}});
    s.search.state.answer = (_, connector) => (connector === wasted ? 0 : 200);
    await s.runInThirds(async () =>
      expect((await s.pass('architecture')).of('architecture')?.note).toContain('No change'),
    );
    await s.acceptAll();
    await s.pass();
    expect((await s.pass()).of('architecture')?.note).toContain('Its next check is on');
    await s.pass('architecture');
    const issues = await s.issues();
    expect(issues).toMatchObject([
      {
        kind: 'proposal',
        outcome: 'decision',
        title: expect.stringMatching(new RegExp(`^${wasted} never wins`, 'i')),
        detail: expect.stringMatching(
          new RegExp(`${wasted}: 0 accepted from 6 fires, for 6 credits. ${winner}: 6 accepted`, 'i'),
        ),
      },
    ]);
    const chain = async () => (await s.pack()).steps.filter(step => step.inChain).map(step => step.id);
    expect(await chain()).toEqual([wasted, winner]);
    await s.owner.call(decideIssue, {issueId: issues[0].id, approve: true});
    expect(await chain()).toEqual([winner]);
  },
);
