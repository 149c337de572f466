import {expect, test, vi} from 'vitest';
import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {MAX_RECORDS} from '../../../zero-schema/core/limits.ts';
import {
  addColumn,
  addRecord,
  archiveRecords,
  deleteColumn,
  setCells,
} from '../../../zero-schema/sheets/editing/verbs.ts';
import {listLongWrites, stopWrite} from '../../../zero-schema/sheets/history/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {promote, restoreVersion} from '../../../zero-schema/sheets/versions/verbs.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {dispatch} from '../../core/verbs/dispatch.ts';
import {startApp} from '../../testing/app.ts';
import {awaitImport} from '../import/await-import.ts';

// Filling a sheet to its real limit would take a minute.
vi.mock('../../../zero-schema/core/limits.ts', async original => ({...(await original()), MAX_RECORDS: 50_000}));

const app = await startApp();
const {sql} = app;

/** A sheet whose version has every record in Leeds, and which now has them all in Hull. */
async function setUp(count) {
  const team = await app.team();
  const sheet = await team.importRows([
    ['Name', 'Town'],
    ...Array.from({length: count}, (_, n) => [`Fund ${n}`, 'Leeds']),
  ]);
  const {sheetId} = sheet;
  const town = sheet.columnId('Town');
  const moveAll = to =>
    sql`update records set cells = cells || jsonb_build_object(${town}::text, ${to}::text) where sheet_id = ${sheetId}`;
  const {versionId} = await team.owner.call(promote, {sheetId, name: 'Leeds'});
  await moveAll('Hull');
  async function towns() {
    await awaitImport(sql, sheetId);
    const rows =
      await sql`select cells->>${town}::text as town, count(*)::int from records where sheet_id = ${sheetId} group by 1`;
    return Object.fromEntries(rows.map(row => [row.town, row.count]));
  }
  return {...team, ...sheet, town, versionId, moveAll, towns};
}

/** Calls in one transaction, so that no job can run between them. */
const beforeAnyJob = act =>
  inTransaction(app.services, work =>
    act((person, verb, args, eventId) => dispatch(work, person.actor, {name: verb.name, args, eventId})),
  );

test('undo stops a running write and takes it back whole, leaving nothing to redo', async () => {
  const {editor, sheetId, versionId, towns} = await setUp(1200);
  await beforeAnyJob(async call => {
    expect(await call(editor, restoreVersion, {versionId})).toEqual({records: 1200, finished: false});
    expect(await call(editor, undo, {sheetId})).toMatchObject({summary: 'restored version 1, Leeds', skipped: 0});
  });
  expect(await towns()).toEqual({Hull: 1200});
  await expect(editor.call(redo, {sheetId})).rejects.toThrow('nothing to redo');
});

test('a rival waits, and is planned when its turn comes; edits go on, and a version cannot be made', async () => {
  const {editor, owner, viewer, sheetId, versionId, towns, recordIds, town} = await setUp(1200);
  const hull = await owner.call(promote, {sheetId, name: 'Hull'});
  await beforeAnyJob(async call => {
    await call(editor, restoreVersion, {versionId});
    await call(owner, restoreVersion, {versionId: hull.versionId});
    expect(await call(viewer, listLongWrites, {sheetId})).toMatchObject([{total: 1201}, {done: 0, total: null}]);
    await expect(call(owner, promote, {sheetId, name: 'Half'})).rejects.toThrow(
      'Restoring a version is still under way',
    );
    await new Promise(resolve => setTimeout(resolve, 2));
    await call(editor, setCell, {recordId: recordIds.at(-1), columnId: town, text: 'Rye'});
  });
  expect(await towns()).toEqual({Hull: 1199, Rye: 1});
  await owner.call(undo, {sheetId});
  expect(await towns()).toEqual({Leeds: 1199, Rye: 1});
});

test('its author or an owner stops a write, and later edits stay', async () => {
  const {editor, owner, sheetId, versionId, towns, recordIds, town} = await setUp(1200);
  await beforeAnyJob(async call => {
    await call(owner, restoreVersion, {versionId}, 'owners-restore');
    await call(owner, setCell, {recordId: recordIds.at(-1), columnId: town, text: 'Rye'});
    await expect(call(editor, stopWrite, {writeId: 'owners-restore'})).rejects.toThrow('Only an owner');
    await call(owner, stopWrite, {writeId: 'owners-restore'});
  });
  expect(await towns()).toEqual({Hull: 1199, Rye: 1});
  await expect(owner.call(stopWrite, {writeId: 'owners-restore'})).rejects.toThrow('too late');
  expect(await owner.call(undo, {sheetId})).toMatchObject({summary: 'set Town of Fund 1199'});
  await expect(owner.call(undo, {sheetId})).rejects.toThrow('nothing to undo');
});

test('an undo larger than any edit goes in chunks, and can itself be stopped', async () => {
  const {editor, sheetId, versionId, towns} = await setUp(10_001);
  await editor.call(restoreVersion, {versionId});
  expect(await towns()).toEqual({Leeds: 10_001});
  await beforeAnyJob(async call => {
    expect(await call(editor, undo, {sheetId})).toMatchObject({finished: false});
    expect(await call(editor, redo, {sheetId})).toMatchObject({finished: true});
  });
  expect(await towns()).toEqual({Leeds: 10_001});
  await editor.call(undo, {sheetId});
  expect(await towns()).toEqual({Hull: 10_001});
}, 120_000);

test('a write that cannot go on says so, and can be undone', async () => {
  const {editor, sheetId, versionId, towns} = await setUp(600);
  await inTransaction(app.services, async work => {
    await dispatch(work, editor.actor, {name: restoreVersion.name, args: {versionId}});
    await work.sql`update sheets set archived_at = now() where id = ${sheetId}`;
  });
  expect(await towns()).toEqual({Leeds: 499, Hull: 101});
  const [notice] = await sql`select text from notices where user_id = ${editor.userId}`;
  expect(notice.text).toContain('Restoring a version stopped part of the way. This sheet is archived.');
  await sql`update sheets set archived_at = null where id = ${sheetId}`;
  await editor.call(undo, {sheetId});
  expect(await towns()).toEqual({Hull: 600});
});

test('undo makes neither a 501st column nor a record too many, and can be tried again', async () => {
  const {editor, owner, sheetId, workspaceId, town, recordIds} = await setUp(2);
  await editor.call(archiveRecords, {sheetId, recordIds: recordIds.slice(1)});
  await editor.call(deleteColumn, {columnId: town});
  await sql`
    insert into columns (id, workspace_id, sheet_id, name, position)
    select ${sheetId} || n, ${workspaceId}, ${sheetId}, 'Extra ' || n, 10 + n
    from generate_series(1, 499 - (select count(*) from columns where sheet_id = ${sheetId} and archived_at is null)) n`;
  const {columnId} = await owner.call(addColumn, {sheetId, name: 'Last'});
  await expect(editor.call(undo, {sheetId})).rejects.toThrow('at most 500 columns');
  await owner.call(deleteColumn, {columnId});
  expect(await editor.call(undo, {sheetId})).toMatchObject({reversed: 1});

  await sql`
    insert into records (id, workspace_id, sheet_id, position)
    select ${sheetId} || '+' || n, ${workspaceId}, ${sheetId}, 10 + n from generate_series(1, ${MAX_RECORDS - 1}) n`;
  await expect(editor.call(undo, {sheetId})).rejects.toThrow('at most 50,000 records');
});

test('an edit of more than 5 MB is refused however it arrives, also when one value is repeated', async () => {
  const {editor, sheetId, town, recordIds, towns} = await setUp(120);
  const long = 'x'.repeat(100_000);
  for (const rows of [[[long]], recordIds.map(() => [long])])
    await expect(editor.call(setCells, {sheetId, recordIds, columnIds: [town], rows})).rejects.toThrow('5 MB');
  const cells = Object.fromEntries(Array.from({length: 60}, (_, n) => [`c${n}`, long]));
  await expect(editor.call(addRecord, {sheetId, cells})).rejects.toThrow('5 MB');
  expect(await towns()).toEqual({Hull: 120});
});
