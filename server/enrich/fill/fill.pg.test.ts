import {expect, onTestFinished, test} from 'vitest';
import {undo} from '../../../zero-schema/core/history/verbs.ts';
import {planBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {
  deleteBundle,
  listOffers,
  planFill,
  readTrial,
  saveBundle,
  startFill,
  tryFill,
} from '../../../zero-schema/enrich/fill/verbs.ts';
import {accept} from '../../../zero-schema/review/triage/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {startApp, until} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {awaitBatch} from '../batches/await-batch.ts';

const app = await startApp();
const team = await app.team();
const {editor} = team;
const choose = (...keys: string[]) => keys.map(packKey => ({packKey}));
const recordsOf = (sheetId: string) => app.db.run(zql.records.where('sheetId', sheetId).orderBy('position', 'asc'));
const targetsOf = async (sheetId: string) => (await app.db.run(zql.sheets.where('id', sheetId).one()))?.targets ?? {};

async function tryOut(sheetId: string, choices) {
  const {batchId} = await editor.call(tryFill, {sheetId, choices});
  await awaitBatch(app.services, batchId);
  return editor.call(readTrial, {batchId});
}

test('a trial on eight rows unlocks the rest, whose rule marks its values until a person checks them', async () => {
  const {sheetId, recordIds} = await team.sample();
  const packKeys = ['news-page', 'linkedin'];
  await expect(editor.call(startFill, {sheetId, packKeys})).rejects.toThrow('Try these columns on 8 rows first');

  const trial = await tryOut(sheetId, choose(...packKeys));
  expect(trial).toMatchObject({
    isOver: true,
    ended: 8,
    packs: {linkedin: {example: expect.stringContaining('linkedin.com')}},
  });
  const places = trial.recordIds.map(id => recordIds.indexOf(id));
  expect(Math.max(...places) - Math.min(...places)).toBeGreaterThan(recordIds.length / 2);
  expect((await editor.call(planBatch, {sheetId, bundleKey: 'news-page'})).locked).toBeNull();
  const targets = await targetsOf(sheetId);
  expect(Object.keys(targets).sort()).toEqual(['linkedin', 'news-page']);
  const filled = async () => (await recordsOf(sheetId)).filter(({cells}) => cells[targets.linkedin]);
  expect(await filled()).toEqual([]);

  const plan = await editor.call(planFill, {sheetId, packKeys});
  expect(plan.mostCredits).toBe(0);
  const {batchId} = await editor.call(startFill, {sheetId, packKeys, acceptAbove: 80, seen: plan.seen});
  await awaitBatch(app.services, batchId);
  const [first] = await until(async () => ((await filled()).length > 8 ? filled() : undefined));
  const source = first.sources[targets.linkedin];
  expect(source).toMatchObject({
    by: editor.userId,
    rule: expect.stringContaining('80'),
    evidence: {url: first.cells[targets.linkedin]},
  });

  await team.owner.call(accept, {itemId: source.itemId});
  const checked = (await filled())[0].sources[targets.linkedin];
  expect(checked).toMatchObject({by: team.owner.userId, evidence: source.evidence});
  expect(checked.rule).toBeUndefined();
  await until(async () => (await app.sql`select from long_writes where sheet_id = ${sheetId}`).length === 0);
  await editor.call(undo, {sheetId});
  expect((await filled()).map(({id}) => id)).toEqual([first.id]);
});

test('a trial that finds nothing unlocks nothing', async () => {
  const site = await startMockSite((_, response) => response.writeHead(404).end());
  onTestFinished(site.close);
  const {sheetId} = await team.importRows([
    ['Name', 'Website'],
    ['', site.url],
  ]);
  expect((await tryOut(sheetId, choose('x'))).packs.x).toMatchObject({tried: 1, found: 0});
  await expect(editor.call(startFill, {sheetId, packKeys: ['x']})).rejects.toThrow('Try these columns');
});

test('existing columns are proposed with their empty cells, and a person’s choice of column stands', async () => {
  const sheet = await team.importRows([
    ['Name', 'Website', 'Twitter', 'LinkedIn URL', 'X', 'Notes'],
    ['Averlock', '', '@averlock', '', '-0.1276', ''],
    ['Wren', '', '', '', '2.3522', ''],
  ]);
  const {sheetId, columnId} = sheet;
  const {offers, emptyCells} = await team.viewer.call(listOffers, {sheetId});
  const proposed = key => offers.find(({pack}) => pack.key === key)?.columnId;
  expect(['x', 'linkedin', 'email'].map(proposed)).toEqual([columnId('Twitter'), columnId('LinkedIn URL'), null]);
  expect([emptyCells[columnId('Twitter')], emptyCells[columnId('Notes')]]).toEqual([1, 2]);

  await tryOut(sheetId, [
    {packKey: 'linkedin'},
    {packKey: 'x', columnId: null},
    {packKey: 'description', columnId: columnId('Notes')},
  ]);
  const targets = await targetsOf(sheetId);
  expect(targets).toMatchObject({linkedin: columnId('LinkedIn URL'), description: columnId('Notes')});
  expect((await app.db.run(zql.columns.where('id', targets.x).one()))?.name).toBe('X 2');
  await expect(tryOut(sheetId, [{packKey: 'email', columnId: columnId('Notes')}])).rejects.toThrow(
    'What it does goes into “Notes” already',
  );
});

test('a choice is saved as a bundle for every sheet, replaced by name, and deleted', async () => {
  const {sheetId} = await team.importRows([['Name'], ['Averlock']]);
  const bundles = async () => (await editor.call(listOffers, {sheetId})).bundles;
  await editor.call(saveBundle, {name: 'Funder profile', packKeys: ['email']});
  const {key} = await editor.call(saveBundle, {name: 'Funder Profile', packKeys: ['email', 'x']});
  expect(await bundles()).toEqual([{key: 'funder-profile', name: 'Funder Profile', packKeys: ['email', 'x']}]);
  await expect(editor.call(saveBundle, {name: 'Phone', packKeys: ['phone']})).rejects.toThrow('already the name');
  await editor.call(deleteBundle, {bundleKey: key});
  expect(await bundles()).toEqual([]);
});
