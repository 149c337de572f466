import {buffer} from 'node:stream/consumers';
import {expect, test} from 'vitest';
import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {markNoData} from '../../../zero-schema/enrich/packs/target-verbs.ts';
import {accept} from '../../../zero-schema/review/triage/verbs.ts';
import {addRecord, archiveRecords} from '../../../zero-schema/sheets/editing/record-verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import * as verbs from '../../../zero-schema/sheets/versions/verbs.ts';
import {startApp, until} from '../../testing/app.ts';
import {exportVersion} from './export-version.ts';
import {CHUNK_RECORDS} from './restore.ts';

const {services, sql, team: newTeam} = await startApp();

const TOWNS = [
  ['Name', 'Town'],
  ['Alder Fund', 'Leeds'],
  ['Birch Trust', '=York'],
  ['Cedar House', ''],
];

async function setUp(rows = TOWNS) {
  const team = await newTeam();
  const sheet = await team.importRows(rows);
  const {sheetId} = sheet;
  const {call} = team.owner;
  const type = (at, text) => call(setCell, {recordId: sheet.recordIds[at], columnId: sheet.columnId('Town'), text});
  const promote = async name => (await call(verbs.promote, {sheetId, name})).versionId;
  const state = async () => [
    [
      ...(await sql`select id, position, cells, sources from records where sheet_id = ${sheetId} and archived_at is null order by id`),
    ],
    [...(await sql`select id, name from columns where sheet_id = ${sheetId} and archived_at is null order by id`)],
  ];
  return {team, sheet, sheetId, call, type, promote, state};
}

test('a version keeps the record ids and cells of its moment, and Postgres refuses any change to it', async () => {
  const {team, sheet, call, type, promote} = await setUp();
  const versionId = await promote('First');
  await type(0, 'Hull');
  const {records, total} = await call(verbs.readVersion, {versionId});
  expect([total, records.map(({id}) => id)]).toEqual([3, sheet.recordIds]);
  expect(await call(verbs.readVersion, {versionId, search: 'LEEDS'})).toMatchObject({total: 1});
  const file = await exportVersion(services, team.viewer.actor, versionId, {style: 'safe'});
  expect(`${await buffer(file.chunks)}`).toMatch(/Alder Fund"?,"?Leeds.*\r\n.*'=York/);

  await expect(promote(' first ')).rejects.toThrow('already has a version');
  for (const change of [
    sql`update versions set name = 'Other' where id = ${versionId}`,
    sql`delete from versions where id = ${versionId}`,
    sql`update version_records set cells = '{}' where version_id = ${versionId}`,
    sql`delete from version_records where version_id = ${versionId}`,
    sql`insert into version_records values (${versionId}, 'late', 9, '{}', '{}')`,
  ]) {
    await expect(change).rejects.toMatchObject({code: 'WN001'});
  }
  expect(await sql`select from pg_publication_tables where tablename = 'version_records'`).toHaveLength(0);
});

test('comparing names each changed cell, from the import or between versions', async () => {
  const {sheet, sheetId, call, type, promote} = await setUp();
  await type(0, 'Hull');
  await type(0, 'Ripon');
  await call(markNoData, {recordId: sheet.recordIds[2], packKey: 'news-page'});
  expect((await call(verbs.compareVersions, {sheetId})).changes).toMatchObject([
    {record: 'Alder Fund', column: 'Town', kind: 'typed', before: 'Leeds', after: 'Ripon'},
    {record: 'Cedar House', column: 'News page', kind: 'no-data'},
  ]);
  const fromVersionId = await promote('First');
  expect(await call(verbs.compareVersions, {sheetId, fromVersionId})).toMatchObject({cells: {}, changes: []});

  await type(2, 'Bath');
  await sql`update records set archived_at = now() where id = ${sheet.recordIds[1]}`;
  await sql`update columns set name = 'City' where id = ${sheet.columnId('Town')}`;
  const toVersionId = await promote('Second');
  await type(2, 'Wells');
  expect(await call(verbs.compareVersions, {sheetId, fromVersionId, toVersionId, kind: 'typed'})).toMatchObject({
    cells: {typed: 1, removed: 2},
    records: {added: 0, removed: 1},
    columns: {renamed: [{from: 'Town', to: 'City'}]},
    changes: [{record: 'Cedar House', before: '', after: 'Bath'}],
  });
});

test('restoring brings back cells, records and columns as one action that can be undone', async () => {
  const {team, sheet, sheetId, call, type, promote, state} = await setUp();
  const {workspaceId} = team;
  await type(2, 'Bath');
  const versionId = await promote('First');
  const then = await state();
  await expect(call(verbs.restoreVersion, {versionId})).rejects.toThrow('already the same');

  await type(0, 'Hull');
  await type(2, '');
  await sql`update records set archived_at = now() where id = ${sheet.recordIds[1]}`;
  await sql`update records set position = 9 where id = ${sheet.recordIds[0]}`;
  await sql`insert into records (id, workspace_id, sheet_id, position) values (${`${sheetId}-new`}, ${workspaceId}, ${sheetId}, 4)`;
  await sql`update columns set name = 'City' where id = ${sheet.columnId('Town')}`;
  await sql`insert into columns (id, workspace_id, sheet_id, name, position) values (${`${sheetId}-c`}, ${workspaceId}, ${sheetId}, 'Town', 9)`;
  const now = await state();

  expect(await call(verbs.restoreVersion, {versionId})).toEqual({records: 4, finished: true});
  expect(await state()).toEqual(then);
  expect(await call(undo, {sheetId})).toMatchObject({summary: 'restored version 1, First', skipped: 0});
  expect(await state()).toEqual(now);
  await call(redo, {sheetId});
  expect(await state()).toEqual(then);
});

test('a large restore goes on in chunks and is still one undo', async () => {
  const count = CHUNK_RECORDS * 2 + 10;
  const {sheet, sheetId, call, promote} = await setUp([
    TOWNS[0],
    ...Array.from({length: count}, (_, n) => [`Fund ${n}`, 'Leeds']),
  ]);
  const town = sheet.columnId('Town');
  const allIn = async text =>
    (await sql`select from records where sheet_id = ${sheetId} and cells->>${town}::text = ${text}`).length === count;
  const versionId = await promote('First');
  await sql`update records set cells = cells || jsonb_build_object(${town}::text, 'Hull') where sheet_id = ${sheetId}`;
  expect(await call(verbs.restoreVersion, {versionId})).toEqual({records: count, finished: false});
  await until(() => allIn('Leeds'));
  await call(undo, {sheetId});
  expect(await until(() => allIn('Hull'))).toBe(true);
});

test('pending items are counted until accepted, and a restore that removes the value reopens them', async () => {
  const team = await newTeam();
  const {call} = team.owner;
  const {sheetId, recordIds} = await team.sample();
  const {versionId} = await call(verbs.promote, {sheetId, name: 'Before'});
  const {items} = await team.fire(recordIds[0]);
  const waiting = [{name: 'News page', items: items.length, records: 1}];
  expect((await call(verbs.readPending, {sheetId})).packs).toMatchObject(waiting);
  await call(accept, {itemId: items[0].id});
  expect((await call(verbs.readPending, {sheetId})).packs).toEqual([]);
  expect((await call(verbs.compareVersions, {sheetId, fromVersionId: versionId})).cells).toEqual({accepted: 1});
  await call(verbs.restoreVersion, {versionId});
  expect((await call(verbs.readPending, {sheetId})).packs).toMatchObject(waiting);
  expect(await call(undo, {sheetId})).toMatchObject({skipped: 0});
  expect((await call(verbs.compareVersions, {sheetId, fromVersionId: versionId})).cells).toEqual({accepted: 1});
});

test('another workspace can neither read, export nor restore a version', async () => {
  const versionId = await (await setUp()).promote('First');
  const {team, sheetId, call} = await setUp();
  for (const attempt of [
    () => call(verbs.readVersion, {versionId}),
    () => call(verbs.restoreVersion, {versionId}),
    () => call(verbs.compareVersions, {sheetId, fromVersionId: versionId}),
    () => exportVersion(services, team.owner.actor, versionId, {style: 'safe'}),
  ]) {
    await expect(attempt()).rejects.toMatchObject({code: 'not-found'});
  }
});

test('a comparison with the imported values lists the records that were added and removed', async () => {
  const {sheet, sheetId, call, promote} = await setUp();
  const add = async name => (await call(addRecord, {sheetId, cells: {[sheet.columnId('Name')]: name}})).recordId;
  await add('Dogwood Aid');
  await call(archiveRecords, {sheetId, recordIds: [sheet.recordIds[2], await add('Came and went')]});
  const toVersionId = await promote('First');
  await call(archiveRecords, {sheetId, recordIds: [sheet.recordIds[0]]});
  expect(await call(verbs.compareVersions, {sheetId, toVersionId})).toMatchObject({
    records: {added: 1, removed: 1},
    changes: [
      {record: 'Cedar House', kind: 'removed'},
      {record: 'Dogwood Aid', kind: 'added'},
    ],
  });
});
