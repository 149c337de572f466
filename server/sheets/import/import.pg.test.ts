import {expect, test} from 'vitest';
import {zql} from '../../../zero-schema/schema.ts';
import {importSheet} from '../../../zero-schema/sheets/import/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {startApp, until} from '../../testing/app.ts';
import {workbookOf} from '../tables/testing/files.ts';
import {awaitImport} from './await-import.ts';
import {importRows} from './import-rows.ts';
import {storeUpload} from './uploads.ts';

const app = await startApp();
const {sql, db} = app;
const list = (count: number) =>
  `Name,Website\n${Array.from({length: count}, (_, n) => `Org ${n},org${n}.example`).join('\n')}`;

test('a list of several chunks arrives whole, in order and as text', async () => {
  const team = await app.team();
  const rows = Array.from({length: 1203}, (_, n) => [String(n).padStart(5, '0'), ` "Org", ${n}\\ `]);
  const sheet = await team.importRows([['Ref', 'Name'], ...rows]);
  const records = await db.run(zql.records.where('sheetId', sheet.sheetId).orderBy('position', 'asc'));
  expect(records.map(({cells}) => [cells[sheet.columnId('Ref')], cells[sheet.columnId('Name')]])).toEqual(rows);
});

test("a workbook's hidden columns arrive hidden, and a row that was put back arrives", async () => {
  const team = await app.team();
  const bytes = await workbookOf(book => {
    const sheet = book.addWorksheet('List');
    sheet.addRows([
      ['Name', 'Staff'],
      ['Alder', 2],
      ['Birch', 3],
      ['Total', 5],
    ]);
    sheet.getColumn(2).hidden = true;
  });
  const uploadId = await storeUpload(sql, team.workspaceId, 'a.xlsx', bytes);
  const {sheetId, rowCount} = await team.owner.call(importSheet, {uploadId, name: 'A'});
  expect(rowCount).toBe(2);
  expect(await db.run(zql.columns.where('sheetId', sheetId).where('hidden', true))).toMatchObject([{name: 'Staff'}]);
  expect(await team.owner.call(importSheet, {uploadId, name: 'B', options: {keepRows: [4]}})).toMatchObject({
    rowCount: 3,
  });
});

test('an unreadable file names its line and leaves no sheet', async () => {
  const team = await app.team();
  const uploadId = await storeUpload(
    sql,
    team.workspaceId,
    'a.csv',
    Buffer.from('Name,Site\nA,a.example\n"B,b.example\nC,c.example\n'),
  );
  await expect(team.owner.call(importSheet, {uploadId, name: 'A'})).rejects.toThrow('line 3');
  expect(await db.run(zql.sheets.where('workspaceId', team.workspaceId))).toEqual([]);
});

test('a sheet is read-only while it imports, and is removed whole if the import fails', async () => {
  const team = await app.team();
  await sql.unsafe(
    `alter table records add constraint full_disk check (workspace_id <> '${team.workspaceId}' or position < 700)`,
  );
  const uploadId = await storeUpload(sql, team.workspaceId, 'a.csv', Buffer.from(list(900)));
  const {sheetId} = await team.editor.call(importSheet, {uploadId, name: 'Doomed'});
  const record = await until(() => db.run(zql.records.where('sheetId', sheetId).one()));
  const edit = {recordId: record.id, columnId: Object.keys(record.cells)[0] ?? '', text: 'x'};
  await expect(team.editor.call(setCell, edit)).rejects.toThrow('read-only until its import ends');

  // Goes straight to the job's last attempt.
  await until(async () => {
    const jobs = await sql`
      select graphile_worker.reschedule_jobs(array[id], run_at => now(), attempts => max_attempts - 1)
      from graphile_worker.jobs where task_identifier = ${importRows.name} and last_error is not null and locked_at is null`;
    return jobs.length > 0;
  });
  await expect(awaitImport(sql, sheetId)).rejects.toThrow('removed');
  expect(await db.run(zql.records.where('sheetId', sheetId))).toEqual([]);
  const notice = await db.run(zql.notices.where('userId', team.editor.userId).one());
  expect(notice?.text).toContain('The import of Doomed failed and was removed');
});
