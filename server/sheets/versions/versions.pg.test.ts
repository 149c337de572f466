import {buffer} from 'node:stream/consumers';
import {expect, test} from 'vitest';
import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {markNoData} from '../../../zero-schema/enrich/packs/target-verbs.ts';
import {accept} from '../../../zero-schema/review/triage/verbs.ts';
import {addRecord, archiveRecords} from '../../../zero-schema/sheets/editing/record-verbs.ts';
import {eraseRecords} from '../../../zero-schema/sheets/erasing/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import * as verbs from '../../../zero-schema/sheets/versions/verbs.ts';
import {startApp, until} from '../../testing/app.ts';
import {exportVersion} from './export-version.ts';
import {CHUNK_RECORDS} from './restore.ts';
import {STRETCH_RECORDS} from './stretches.ts';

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

/** Three stretches of records, after the three of `TOWNS`. */
async function longSheet() {
  const made = await setUp();
  const {team, sheet, sheetId} = made;
  await sql`
    insert into records (id, workspace_id, sheet_id, position, cells)
    select ${sheetId}::text || '-x' || n, ${team.workspaceId}, ${sheetId}, 10 + n,
      jsonb_build_object(${sheet.columnId('Name')}::text, 'Org ' || n, ${sheet.columnId('Town')}::text, 'Leeds')
    from generate_series(1, ${2 * STRETCH_RECORDS + 100}::int) n`;
  await sql`analyze records`;
  return {...made, idOf: n => `${sheetId}-x${n}`, size: 2 * STRETCH_RECORDS + 103};
}

test('a long sheet is compared and read across its stretches, and a record that moved between them is one', async () => {
  const {sheet, sheetId, call, promote, idOf, size} = await longSheet();
  const fromVersionId = await promote('First');
  const numbers = Array.from({length: 300}, (_, at) => STRETCH_RECORDS - 150 + at);
  await sql`update records set cells[${sheet.columnId('Town')}] = '"Hull"' where id = any(${[...numbers, 1].map(idOf)}::text[])`;
  await sql`update records set position = position + 1e6 where id = any(${[1, 2].map(idOf)}::text[])`;
  await sql`update records set archived_at = now() where id = ${idOf(2 * STRETCH_RECORDS)}`;
  const pages = [];
  for (const offset of [0, 100, 200, 300])
    pages.push(await call(verbs.compareVersions, {sheetId, fromVersionId, kind: 'other', offset}));
  expect(pages[0]).toMatchObject({cells: {other: 301, removed: 2}, records: {added: 0, removed: 1}});
  expect(pages.flatMap(({changes}) => changes.map(({recordId}) => recordId))).toEqual([...numbers, 1].map(idOf));

  const {total, records} = await call(verbs.readVersion, {versionId: fromVersionId, offset: numbers[100] + 2});
  expect([total, records.map(({id}) => id)]).toEqual([size, numbers.slice(100, 200).map(idOf)]);
});

test('a long sheet is saved as it was at one moment while others edit, and a failed save leaves nothing', async () => {
  const {sheet, sheetId, call, promote, idOf, size} = await longSheet();
  await call(archiveRecords, {sheetId, recordIds: [idOf(1)]});
  const waiting = () => sql`select pid from pg_locks where relation = 'version_records'::regclass and not granted`;
  async function saveWhile(act) {
    const {saving} = await sql.begin(async tx => {
      await tx`lock version_records in share mode`;
      const saving = promote('First');
      await until(async () => (await waiting())[0]);
      await act();
      return {saving};
    });
    return saving;
  }
  await sql`alter table version_records add constraint fails check (position < 9000) not valid`;
  await expect(promote('First')).rejects.toThrow('fails');
  await sql`alter table version_records drop constraint fails`;

  const versionId = await saveWhile(async () => {
    await call(setCell, {recordId: idOf(2 * STRETCH_RECORDS), columnId: sheet.columnId('Town'), text: 'Hull'});
    await expect(call(eraseRecords, {sheetId, recordIds: [idOf(1)]})).rejects.toThrow('being saved');
  });
  expect(await call(verbs.readVersion, {versionId})).toMatchObject({total: size - 1});
  expect((await call(verbs.compareVersions, {sheetId, fromVersionId: versionId})).cells).toEqual({typed: 1});
  expect(await sql`select from version_records where version_id not in (select id from versions)`).toHaveLength(0);
  expect(await sql`select from version_drafts`).toHaveLength(0);
});
