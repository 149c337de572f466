import {expect, test} from 'vitest';
import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {accept} from '../../../zero-schema/review/triage/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import * as verbs from '../../../zero-schema/sheets/editing/verbs.ts';
import {cellHistory} from '../../../zero-schema/sheets/history/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {startApp, until} from '../../testing/app.ts';
import {awaitImport} from '../import/await-import.ts';

const app = await startApp();

async function table(sheetId) {
  const live = query =>
    app.db.run(query.where('sheetId', sheetId).where('archivedAt', 'IS', null).orderBy('position', 'asc'));
  const columns = (await live(zql.columns)).filter(column => column.name !== 'News page');
  const rows = (await live(zql.records)).map(({cells}) => columns.map(({id}) => cells[id] ?? ''));
  return [columns.map(({name}) => name), ...rows];
}

const LIST = [
  ['Name', 'Note'],
  ['Alder', 'a'],
  ['Birch', 'b'],
];

async function setUp() {
  const team = await app.team();
  const list = await team.importRows(LIST);
  return {...team, ...list, columnIds: [list.columnId('Name'), list.columnId('Note')]};
}

test('a paste past the end adds rows, and is one step to undo and redo', async () => {
  const {editor, sheetId, recordIds, columnIds} = await setUp();
  const rows = [
    ['Beech', 'two\nlines'],
    ['Cedar', ''],
  ];
  const result = await editor.call(verbs.setCells, {sheetId, recordIds: recordIds.slice(1), columnIds, rows});
  expect(result).toEqual({changed: 2, added: 1});
  expect(await table(sheetId)).toEqual([...LIST.slice(0, 2), ...rows]);
  await editor.call(undo, {sheetId});
  expect(await table(sheetId)).toEqual(LIST);
  await editor.call(redo, {sheetId});
  expect(await table(sheetId)).toEqual([...LIST.slice(0, 2), ...rows]);
});

test('a large block is written, cleared and taken back whole; a larger one is refused', async () => {
  const {editor, sheetId, columnIds} = await setUp();
  const rows = Array.from({length: 2000}, (_, n) => [`Name ${n}`, `Note ${n}`]);
  await expect(
    editor.call(verbs.setCells, {sheetId, recordIds: [], columnIds, rows: Array(10_001).fill(['', ''])}),
  ).rejects.toThrow('That is 10,001 rows');
  await editor.call(verbs.setCells, {sheetId, recordIds: [], columnIds, rows});
  const added = await app.sql`select id from records where sheet_id = ${sheetId} and position > 2`;
  await editor.call(verbs.setCells, {sheetId, recordIds: added.map(({id}) => id), columnIds, rows: [['', '']]});
  expect(await editor.call(undo, {sheetId})).toMatchObject({finished: false, skipped: 0});
  await until(async () => (await app.sql`select from long_writes where sheet_id = ${sheetId}`).length === 0);
  expect(await table(sheetId)).toEqual([...LIST, ...rows]);
});

test("a block with a ragged row, or another sheet's record, changes nothing", async () => {
  const {editor, sheetId, recordIds, columnIds, importRows} = await setUp();
  const rows = [['x', 'y']];
  const elsewhere = (await importRows(LIST)).recordIds;
  await expect(editor.call(verbs.setCells, {sheetId, recordIds, columnIds, rows: [['x']]})).rejects.toThrow('2 values');
  await expect(editor.call(verbs.setCells, {sheetId, recordIds: elsewhere, columnIds, rows})).rejects.toThrow(
    'no such',
  );
  expect(await table(sheetId)).toEqual(LIST);
});

test("undo skips a colleague's cell, and keeps a new record or column that they have written in", async () => {
  const {editor, owner, sheetId, recordIds, columnIds, idOf} = await setUp();
  await editor.call(verbs.setCells, {sheetId, recordIds, columnIds: [columnIds[1]], rows: [['mine']]});
  const {columnId} = await editor.call(verbs.addColumn, {sheetId, name: 'Extra'});
  const {recordId} = await editor.call(verbs.addRecord, {sheetId});
  await owner.call(setCell, {recordId, columnId, text: 'kept'});
  await owner.call(setCell, {recordId: idOf('Birch'), columnId: columnIds[1], text: 'theirs'});
  for (const reversed of [0, 0, 1]) expect(await editor.call(undo, {sheetId})).toMatchObject({reversed, skipped: 1});
  expect((await table(sheetId)).slice(1)).toEqual([
    ['Alder', 'a', ''],
    ['Birch', 'theirs', ''],
    ['', '', 'kept'],
  ]);
});

test('a decision and its cell are undone together or not at all', async () => {
  const team = await app.team();
  const {editor, owner} = team;
  const {sheetId, idOf, columnId, text} = await team.sample();
  const recordId = idOf('Averlock');
  const [item] = (await team.fire(recordId)).items;
  const standing = async () => [
    await text(recordId, 'News page'),
    (await app.db.run(zql.findings.where('id', item.id).one()))?.state,
  ];
  const block = {sheetId, recordIds: [recordId], columnIds: [columnId('News page')]};

  await editor.call(accept, {itemId: item.id});
  await editor.call(verbs.setCells, {...block, rows: [['']]});
  expect(await standing()).toEqual(['', 'pending']);
  await editor.call(undo, {sheetId});
  expect(await standing()).toEqual([item.url, 'canonical']);

  await editor.call(redo, {sheetId});
  await owner.call(verbs.setCells, {...block, rows: [['https://other.example']]});
  expect(await editor.call(undo, {sheetId})).toMatchObject({reversed: 0, skipped: 1});
  expect(await standing()).toEqual(['https://other.example', 'pending']);

  await editor.call(verbs.setCells, {...block, rows: [[item.url]]});
  await owner.call(accept, {itemId: item.id});
  expect(await editor.call(undo, {sheetId})).toMatchObject({reversed: 0, skipped: 1});
  expect(await standing()).toEqual([item.url, 'canonical']);
});

test('records are added, duplicated, archived and restored in their place', async () => {
  const {editor, sheetId, columnIds, idOf} = await setUp();
  const names = async () => (await table(sheetId)).slice(1).map(([name]) => name);
  const alder = {sheetId, recordIds: [idOf('Alder')]};
  await editor.call(verbs.addRecord, {sheetId, cells: {[columnIds[0]]: 'Ash'}, position: 1.5});
  await editor.call(verbs.duplicateRecords, alder);
  await editor.call(verbs.archiveRecords, alder);
  expect(await names()).toEqual(['Alder', 'Ash', 'Birch']);
  await editor.call(verbs.restoreRecords, alder);
  expect(await names()).toEqual(['Alder', 'Alder', 'Ash', 'Birch']);
  for (let step = 0; step < 4; step++) expect(await editor.call(undo, {sheetId})).toMatchObject({skipped: 0});
  expect(await table(sheetId)).toEqual(LIST);
});

test('a column keeps its text through a new name, type and place, and through deletion', async () => {
  const {editor, owner, sheetId, columnIds} = await setUp();
  const [nameId, columnId] = columnIds;
  await expect(editor.call(verbs.updateColumn, {columnId, name: ' name'})).rejects.toThrow('already a column');
  await editor.call(verbs.updateColumn, {columnId, name: 'Size', type: 'number'});
  await editor.call(verbs.moveColumn, {columnId, beforeColumnId: nameId});
  await editor.call(verbs.deleteColumn, {columnId});
  await owner.call(verbs.addColumn, {sheetId, name: 'Size'});
  expect(await editor.call(undo, {sheetId})).toMatchObject({reversed: 0, skipped: 1});
  await editor.call(verbs.restoreColumn, {columnId});
  expect((await table(sheetId)).slice(0, 2)).toEqual([
    ['Size 2', 'Name', 'Size'],
    ['a', 'Alder', ''],
  ]);
});

test('an archived sheet takes no edit and no undo but that of its archiving', async () => {
  const {editor, owner, sheetId} = await setUp();
  await editor.call(verbs.renameSheet, {sheetId, name: 'Trees'});
  await owner.call(verbs.archiveSheet, {sheetId});
  await expect(editor.call(verbs.addRecord, {sheetId})).rejects.toThrow('archived');
  await expect(editor.call(undo, {sheetId})).rejects.toThrow('archived');
  await owner.call(undo, {sheetId});
  await editor.call(undo, {sheetId});
  expect(await app.db.run(zql.sheets.where('id', sheetId).one())).toMatchObject({name: 'List', archivedAt: null});
});

test('a sheet of several chunks is duplicated without its archived records', async () => {
  const team = await app.team();
  const rows = [LIST[0], ...Array.from({length: 1200}, (_, n) => [`Name ${n}`, n % 2 ? '' : `00${n}`])];
  const {sheetId, recordIds} = await team.importRows(rows);
  await team.editor.call(verbs.archiveRecords, {sheetId, recordIds: recordIds.slice(0, 1)});
  const copy = await team.editor.call(verbs.duplicateSheet, {sheetId});
  await awaitImport(app.sql, copy.sheetId);
  expect(await table(copy.sheetId)).toEqual(rows.toSpliced(1, 1));
  const sheet = await app.db.run(zql.sheets.where('id', copy.sheetId).one());
  const nameColumn = await app.db.run(zql.columns.where('id', sheet?.nameColumnId ?? '').one());
  expect(nameColumn).toMatchObject({name: 'Name', sheetId: copy.sheetId});
});

test("a viewer reads a cell's history, newest first", async () => {
  const {editor, viewer, sheetId, columnId, idOf} = await setUp();
  const cell = {recordId: idOf('Alder'), columnId: columnId('Note')};
  await editor.call(setCell, {...cell, text: 'new'});
  await editor.call(undo, {sheetId});
  const {changes} = await viewer.call(cellHistory, cell);
  expect(changes.map(({summary, actorId, after}) => [summary, actorId, after.text])).toEqual([
    ['undid: set Note of Alder', editor.userId, 'a'],
    ['set Note of Alder', editor.userId, 'new'],
  ]);
});
