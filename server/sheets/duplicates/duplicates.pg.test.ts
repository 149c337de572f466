import {expect, test} from 'vitest';
import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {
  listAliases,
  listDuplicates,
  mergeRecords,
  separateRecord,
} from '../../../zero-schema/sheets/duplicates/verbs.ts';
import {cellHistory} from '../../../zero-schema/sheets/history/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {addComment, assignRecord} from '../../../zero-schema/sheets/team/verbs.ts';
import {deleteView, saveView} from '../../../zero-schema/sheets/views/verbs.ts';
import {type Person, startApp} from '../../testing/app.ts';

const app = await startApp();

async function herons() {
  const team = await app.team();
  const sheet = await team.importRows([
    ['Name', 'Website', 'City', 'Links'],
    ['Heron Trust', 'heron.example', '', 'https://a.example/'],
    ['The Heron Trust', 'www.heron.example', 'Leeds', 'https://www.a.example\nhttps://b.example/'],
    ['Otter Fund', 'otter.example', 'York', ''],
  ]);
  await app.sql`update columns set type = 'links' where id = ${sheet.columnId('Links')}`;
  const [kept = '', alias = '', other = ''] = sheet.recordIds;
  return {...team, ...sheet, kept, alias, other};
}

test('a merge fills holes, replaces nothing, and is undone and redone whole', async () => {
  const {editor, sheetId, kept, alias, record, text} = await herons();
  await editor.call(assignRecord, {recordId: alias, userId: editor.userId});
  const before = [await record(kept), await record(alias)];
  expect((await editor.call(listDuplicates, {sheetId})).groups).toEqual([
    {reason: 'name-and-website', recordIds: [kept, alias]},
  ]);

  await editor.call(mergeRecords, {recordId: kept, aliasIds: [alias]});
  expect([await text(kept, 'Name'), await text(kept, 'City'), await text(kept, 'Links')]).toEqual([
    'Heron Trust',
    'Leeds',
    'https://a.example/\nhttps://b.example/',
  ]);
  expect((await record(kept))?.assigneeId).toBe(editor.userId);
  expect(await record(alias)).toMatchObject({
    mergedInto: kept,
    archivedAt: expect.any(Number),
    cells: before[1]?.cells,
  });
  expect((await editor.call(listDuplicates, {sheetId})).total).toBe(0);

  expect((await editor.call(undo, {sheetId})).skipped).toBe(0);
  expect([await record(kept), await record(alias)]).toEqual(before);
  await editor.call(redo, {sheetId});
  expect((await record(alias))?.mergedInto).toBe(kept);
  await editor.call(separateRecord, {recordId: alias});
  expect(await record(alias)).toEqual(before[1]);
});

test("an alias's values, items, comments and history are reached from the record kept, even after a second merge", async () => {
  const team = await app.team();
  const {recordIds, idOf, columnId} = await team.sample();
  const alias = idOf('Averlock');
  const [middle = '', last = ''] = recordIds.filter(id => id !== alias);
  const {items, id: fireId} = await team.fire(alias);
  await team.editor.call(setCell, {recordId: alias, columnId: columnId('Name'), text: 'Renamed'});
  await team.editor.call(addComment, {recordId: alias, text: 'Rang them'});
  await team.editor.call(mergeRecords, {recordId: middle, aliasIds: [alias]});
  await team.editor.call(mergeRecords, {recordId: last, aliasIds: [middle]});

  const {aliases} = await team.viewer.call(listAliases, {recordId: last});
  const found = aliases.find(({id}) => id === alias);
  expect(aliases).toHaveLength(2);
  expect(items.length).toBeGreaterThan(0);
  expect(found?.items.map(({id}) => id).sort()).toEqual(items.map(({id}) => id).sort());
  expect(found?.fires).toMatchObject([{id: fireId, connector: 'site'}]);
  expect(found?.cells[columnId('Name')]).toBe('Renamed');
  expect(found?.comments).toMatchObject([{text: 'Rang them', userId: team.editor.userId}]);
  expect(found?.history.flatMap(({cells}) => cells)).toMatchObject([
    {before: expect.stringContaining('Averlock'), after: 'Renamed'},
  ]);
});

test('a cell that somebody cleared stays empty, and the merge names the records', async () => {
  const {editor, sheetId, kept, alias, other, columnId, text} = await herons();
  await editor.call(setCell, {recordId: other, columnId: columnId('City'), text: ''});
  await editor.call(mergeRecords, {recordId: other, aliasIds: [kept, alias]});
  expect(await text(other, 'City')).toBe('');
  expect((await editor.call(undo, {sheetId})).summary).toBe('merged Heron Trust and The Heron Trust into Otter Fund');
});

test("a cell's history tells its own values from an alias's", async () => {
  const {editor, kept, alias, columnId} = await herons();
  const place = {recordId: kept, columnId: columnId('Name')};
  await editor.call(setCell, {...place, recordId: alias, text: 'Heron (old)'});
  await editor.call(setCell, {...place, text: 'Heron'});
  await editor.call(mergeRecords, {recordId: kept, aliasIds: [alias]});
  expect(await editor.call(cellHistory, place)).toMatchObject({
    changes: [
      {aliasId: null, before: {text: 'Heron Trust'}},
      {aliasId: alias, before: {text: 'The Heron Trust'}},
    ],
    aliases: [{id: alias, name: 'Heron (old)', cell: {text: 'Heron (old)'}}],
  });
});

test('a merge that makes no sense is refused, and changes nothing', async () => {
  const {editor, kept, alias, other, importRows, text} = await herons();
  const elsewhere = await importRows([['Name'], ['Heron Trust']]);
  const merge = (recordId: string, ...aliasIds: string[]) => editor.call(mergeRecords, {recordId, aliasIds});
  await expect(merge(kept, alias, kept)).rejects.toThrow('into itself');
  await expect(merge(kept, alias, ...elsewhere.recordIds)).rejects.toThrow('one sheet');
  await expect(merge(kept, (await herons()).alias)).rejects.toMatchObject({code: 'not-found'});
  expect(await text(kept, 'City')).toBe('');
  const crossed = await Promise.allSettled([merge(kept, other), merge(other, kept)]);
  expect(crossed.map(({status}) => status).sort()).toEqual(['fulfilled', 'rejected']);
});

test('a personal view is seen and changed only by its maker, and a shared one takes an editor', async () => {
  const {owner, editor, viewer, sheetId, workspaceId} = await herons();
  const definition = {bundleKey: 'news-page', filter: [], sort: [], allColumns: false};
  const save = (person: Person, name: string, shared: boolean, viewId?: string) =>
    person.call(saveView, {sheetId, viewId, name, shared, definition});
  async function seenBy({userId, actor}: Person) {
    const query = queries.views.views.fn({args: {sheetId}, ctx: {userId, workspaceId, role: actor.role}});
    return (await app.db.run(query)).map(view => view.name);
  }
  const own = await save(viewer, 'Private', false);
  const shared = await save(editor, 'Ours', true);
  expect([await seenBy(viewer), await seenBy(owner)]).toEqual([['Ours', 'Private'], ['Ours']]);
  expect(await app.sql`select from events where summary like '%Private%'`).toHaveLength(0);

  await expect(save(viewer, 'Wider', true)).rejects.toMatchObject({code: 'forbidden'});
  await expect(viewer.call(deleteView, shared)).rejects.toMatchObject({code: 'forbidden'});
  await expect(owner.call(deleteView, own)).rejects.toMatchObject({code: 'not-found'});
  await expect(save(owner, 'Ours', true)).rejects.toThrow('already a shared view');
  await expect(save(owner, 'Ours', false, shared.viewId)).rejects.toThrow('person who made');
  const sort = [{columnId: (await herons()).columnId('City'), descending: false}];
  await expect(
    owner.call(saveView, {sheetId, name: 'Theirs', shared: false, definition: {...definition, sort}}),
  ).rejects.toMatchObject({code: 'not-found'});
  await save(owner, 'Renamed', true, shared.viewId);
  await viewer.call(deleteView, own);
  expect(await seenBy(viewer)).toEqual(['Renamed']);
});
