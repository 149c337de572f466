import {expect, test} from 'vitest';
import {zql} from '../../../zero-schema/schema.ts';
import {importSheet, previewUpload} from '../../../zero-schema/sheets/import/verbs.ts';
import {startApp} from '../../testing/app.ts';
import {readString} from '../tables/testing/files.ts';
import {awaitImport} from './await-import.ts';
import {storeUpload} from './uploads.ts';

const app = await startApp();
const {sql, db} = app;
const ROWS = 1100;
const list = (ending = '', header = 'Name,Website,Note') =>
  `${header}\n${Array.from({length: ROWS}, (_, n) => `Org ${n},org${n}.example,"one line\nand then another"\n`).join('')}${ending}`;

async function uploaded(text: string) {
  const team = await app.team();
  const uploadId = await storeUpload(sql, team.workspaceId, 'a.csv', Buffer.from(text));
  return {
    uploadId,
    preview: (early?: boolean) => team.owner.call(previewUpload, {uploadId, early}),
    start: (early?: boolean) => team.owner.call(importSheet, {uploadId, name: 'Long', early}),
    notices: async () => (await db.run(zql.notices.where('userId', team.owner.userId))).map(({text}) => text),
  };
}

async function expectWhole(sheetId: string, text: string) {
  await awaitImport(sql, sheetId);
  const table = await readString(text);
  const columns = await sql`
    select id, name from columns where sheet_id = ${sheetId} order by position limit ${table.columns.length}`;
  expect(columns.map(({name}) => name)).toEqual(table.columns);
  const records = await sql`select cells from records where sheet_id = ${sheetId} order by position`;
  expect(records.map(({cells}) => columns.map(({id}) => cells[id] ?? ''))).toEqual(table.rows);
  expect(await db.run(zql.sheets.where('id', sheetId).one())).toMatchObject({
    importTotal: table.rows.length,
    importDone: table.rows.length,
    nameColumnId: columns[0].id,
  });
}

test('an early preview agrees with the whole one, and gives way to it', async () => {
  const file = await uploaded(list());
  const {partial, rowCount, ...head} = await file.preview(true);
  expect(partial).toBe(true);
  expect(rowCount).toBeLessThan(ROWS);
  expect(await file.preview()).toEqual({...head, rowCount: ROWS});
  expect(await file.preview(true)).toEqual({...head, rowCount: ROWS});
  expect(await file.start(true)).toEqual({sheetId: expect.any(String), rowCount: ROWS});
});

test('a head that raises a warning is not relied on', async () => {
  const preview = await (await uploaded(list('', 'Name,Name,Note'))).preview(true);
  expect(preview).toMatchObject({rowCount: ROWS, warnings: [expect.stringContaining('Repeated headers')]});
  expect(preview.partial).toBeUndefined();
});

test('an early import has its first rows at once, and then the rest', async () => {
  const file = await uploaded(list());
  const {sheetId, partial} = await file.start(true);
  expect(partial).toBe(true);
  expect((await sql`select from records where sheet_id = ${sheetId}`).length).toBeGreaterThanOrEqual(100);
  await expectWhole(sheetId, list());
  expect(await file.notices()).toEqual([]);
});

test.each([
  ['accents', list('Société des forêts,foret.example,Isère\n'), []],
  ['an extra value', list('Late,late.example,note,extra\n'), [/more values than headers on line 2202/]],
  [
    'a value under no header',
    list()
      .replace(/,(Website|org)/g, ',,$1')
      .concat('Late,kept,late.example,note\n'),
    [/Values with no header were kept/],
  ],
])('%s, met only after the head, is imported as from the whole file', async (_, text, told) => {
  const file = await uploaded(text);
  const {sheetId, partial} = await file.start(true);
  expect(partial).toBe(true);
  await expectWhole(sheetId, text);
  expect(await file.notices()).toEqual(told.map(words => expect.stringMatching(words)));
});

test('a fault after the head is refused by a whole reading, and removes an early import', async () => {
  const file = await uploaded(list('"Late,late.example\nLater,later.example\n'));
  await expect(file.start()).rejects.toThrow('line 2202');
  const {sheetId} = await file.start(true);
  await expect(awaitImport(sql, sheetId)).rejects.toThrow('removed');
  expect(await sql`select from records where sheet_id = ${sheetId}`).toHaveLength(0);
  expect(await file.notices()).toEqual([expect.stringMatching(/Long failed and was removed.*line 2202/)]);
});

test('a file is parsed once for its preview and import, and again if the reading is lost', async () => {
  const file = await uploaded(list());
  await file.preview();
  const other = Buffer.from('Name\nParsed again'.padEnd(list().length, '\n'));
  await sql`update upload_parts set bytes = ${other} where upload_id = ${file.uploadId}`;
  await expectWhole((await file.start()).sheetId, list());
  await sql`delete from readings where upload_id = ${file.uploadId}`;
  expect((await file.preview()).firstRows).toEqual([['Parsed again']]);
});

test('another workspace cannot see a stored reading', async () => {
  const file = await uploaded(list());
  await file.preview(true);
  const {owner} = await app.team();
  for (const early of [true, false])
    await expect(owner.call(previewUpload, {uploadId: file.uploadId, early})).rejects.toThrow('no such upload');
});
