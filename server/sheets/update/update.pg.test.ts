import {describe, expect, test, vi} from 'vitest';
import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {mergeRecords} from '../../../zero-schema/sheets/duplicates/verbs.ts';
import {addRecord, archiveRecords, deleteColumn, updateColumn} from '../../../zero-schema/sheets/editing/verbs.ts';
import {listLongWrites} from '../../../zero-schema/sheets/history/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {previewReimport, reimport} from '../../../zero-schema/sheets/update/verbs.ts';
import {promote, restoreVersion} from '../../../zero-schema/sheets/versions/verbs.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {dispatch} from '../../core/verbs/dispatch.ts';
import {startApp} from '../../testing/app.ts';
import {sheetToUpdate} from './testing/updating.ts';

// Filling a sheet to its real limit would take a minute.
vi.mock('../../../zero-schema/core/limits.ts', async original => ({...(await original()), MAX_RECORDS: 10_000}));

const app = await startApp();
const setUp = rows => sheetToUpdate(app, rows);
const lines = (...texts: string[]) => texts.map(text => text.split(','));
const HEADERS = ['ID', 'Name', 'Town'];
const numbered = (count: number, town: string) => [
  HEADERS,
  ...Array.from({length: count}, (_, n) => [`F${n}`, `Fund ${n}`, town]),
];

/** Calls in one transaction, so that no job can run between them. */
const beforeAnyJob = act =>
  inTransaction(app.services, work =>
    act((person, verb, args) => dispatch(work, person.actor, {name: verb.name, args})),
  );

describe('the key', () => {
  test('is the ID, not the name or the renumbered # before it', async () => {
    const {update, preview, table, columnId, recordIds, text} = await setUp(
      lines('#,Name,Account ID', '1,Alder,A7', '2,Birch,A3', '3,Cedar,A9'),
    );
    const file = lines('#,Name,Account ID', '1,Acacia,A1', '2,Alder Trust,A7', '3,Birch,A3', '4,Cedar,A9');
    expect(await preview(file)).toMatchObject({keyColumnId: columnId('Account ID'), keyDoubt: null});
    expect((await preview(file, {keyColumnId: columnId('#')})).keyDoubt).toContain('renumbered');
    await update(file);
    expect(await text(recordIds[0], 'Name')).toBe('Alder Trust');
    expect(await table()).toHaveLength(5);
  });

  test.each([
    ['a row number called ID', 'ID,Name', ['1,Alder', '2,Birch', '3,Cedar'], ['1,Birch', '2,Cedar', '3,Elm'], 'Name'],
    ['an ID that repeats', 'Owner ID,Name', ['u1,Alder', 'u1,Birch'], ['u1,Alder', 'u1,Birch'], 'Name'],
    [
      'a name before a number',
      'Name,Charity no',
      ['Alder,2071', 'Birch,3088'],
      ['Aldr,2071', 'Birch,3088'],
      'Charity no',
    ],
    ['a name before a code', 'Name,Konto', ['Alder,K-20', 'Birch,K-3'], ['Alder,K-20', 'Birch,K-3'], 'Konto'],
    ['a name beside IDs that differ by a zero', 'Name,Ref', ['Alder,071', 'Birch,71'], ['Aldr,071', 'Birch,71'], 'Ref'],
    ['an amount', 'Income,Name', ['2071,Alder', '3088,Birch'], ['2071,Alder', '3088,Birch'], 'Name'],
    ['a # that has not moved yet', '#,Name', ['1,Alder', '2,Birch'], ['1,Alder', '2,Birch'], 'Name'],
    ['IDs of another system', 'ID,Name', ['a1,Alder', 'a7,Birch'], ['x4,Alder', 'x9,Birch'], 'Name'],
  ])('is not %s', async (_, headers, before, after, key) => {
    const {preview, columnId} = await setUp(lines(headers, ...before));
    expect((await preview(lines(headers, ...after))).keyColumnId).toBe(columnId(key));
  });

  test('is remembered', async () => {
    const file = lines('ID,Name,Slug', 'A1,Alder,alder', 'A2,Birch,birch');
    const {update, preview, columnId} = await setUp(file);
    await update(file, {keyColumnId: columnId('Slug')});
    expect(await preview(file)).toMatchObject({keyColumnId: columnId('Slug'), keyIsRemembered: true});
  });
});

describe('headers', () => {
  test('follow a renamed column, key or not, and a deleted one does not return', async () => {
    const {editor, update, table, columnId} = await setUp(lines('ID,Name,Town,Fax', 'A1,Alder,York,1'));
    await editor.call(updateColumn, {columnId: columnId('ID'), name: 'CRM number'});
    await editor.call(updateColumn, {columnId: columnId('Town'), name: 'City'});
    await editor.call(deleteColumn, {columnId: columnId('Fax')});
    await update(lines('ID,Name,Town,Fax', 'A1,Alder Trust,Hull,2'), {keyColumnId: columnId('ID')});
    expect(await table()).toEqual(lines('CRM number,Name,City', 'A1,Alder Trust,Hull'));
  });

  test('can be mapped otherwise, which is remembered', async () => {
    const {update, preview, table, columnId} = await setUp(lines('ID,Name,Town', 'A1,Alder,York'));
    const headers = 'Ref,Billing city,Town,Owner,constructor';
    expect((await preview(lines('Ref,Place', 'A1,Hull'))).refusal).toContain('there is no key');
    const mapping = [
      {header: 'Ref', to: columnId('ID')},
      {header: 'Billing city', to: columnId('Town')},
      {header: 'Town', to: 'new'},
      {header: 'Owner', to: 'skip'},
    ];
    await update(lines(headers, 'A1,Hull,Rye,Sam,x'), {mapping});
    await update(lines(headers, 'A1,Ely,Bath,Sam,y'));
    expect(await table()).toEqual(lines('ID,Name,Town,Town 2,constructor', 'A1,Alder,Ely,Bath,y'));
    const twice = ['Ref', 'Owner'].map(header => ({header, to: columnId('ID')}));
    await expect(update(lines(headers, 'A1,,,,'), {mapping: twice})).rejects.toThrow('cannot both go into ID');
  });
});

describe('a row whose key differs', () => {
  test('by lost zeros is paired if its name agrees, else offered, and the zeros stay', async () => {
    const {update, preview, table} = await setUp(
      lines('ID,Name,Postcode', '0071,Alder,01067', '0072,Birch,02000', '073,Cedar,', '73,Elm,'),
    );
    const file = lines('ID,Name,Postcode', '71,Alder,1067', '72,Birch Fund,3000', '73,Cedar,4000');
    const {groups, unanswered} = await preview(file);
    expect([groups.new.rows, groups.paired.rows, unanswered]).toEqual([0, 2, 1]);
    expect(groups.likely.examples).toMatchObject([{name: 'Birch Fund', record: {name: 'Birch', key: '0072'}}]);
    await update(file);
    expect(await table()).toContainEqual(['0072', 'Birch', '02000']);
    await update(file, {pairs: {[groups.likely.examples[0].id]: true}});
    expect(await table()).toEqual(
      lines('ID,Name,Postcode', '0071,Alder,01067', '0072,Birch Fund,3000', '073,Cedar,4000', '73,Elm,'),
    );
  });

  test('by zeros that the sheet lacks gives them back', async () => {
    const {update, table} = await setUp(lines('ID,Name', '71,Alder'));
    await update(lines('ID,Name', '0071,Alder'));
    expect(await table()).toEqual(lines('ID,Name', '0071,Alder'));
  });

  test('by a guarded CSV’s apostrophe is paired', async () => {
    const {update, table} = await setUp(lines('ID,Name', '@alder,Alder', '+4930,Birch'));
    await update(lines('ID,Name', "'@alder,Alder Trust", "'+4930,Birch Fund"));
    expect(await table()).toEqual(lines('ID,Name', '@alder,Alder Trust', '+4930,Birch Fund'));
  });

  test('because a spreadsheet shortened it is never added', async () => {
    const {update, table, columnId} = await setUp(lines('ID,Name,Town', '123456789012,Alder,', '123456789013,Birch,'));
    const file = lines('ID,Name,Town', '1.23457E+11,Birch,Hull', '2.5E+11,Cedar,Rye');
    await update(file, {keyColumnId: columnId('ID'), pairAll: true});
    expect(await table()).toEqual(lines('ID,Name,Town', '123456789012,Alder,', '123456789013,Birch,Hull'));
  });

  test('because its record was added by hand gives that record its ID', async () => {
    const {editor, update, preview, table, sheetId, columnId} = await setUp(
      lines('ID,Name,Website', 'A1,Alder,a.example'),
    );
    for (const [name, site] of lines('Birch,b.example', 'Cedar,', 'Elm,'))
      await editor.call(addRecord, {sheetId, cells: {[columnId('Name')]: name, [columnId('Website')]: site}});
    const file = lines('ID,Name,Website', 'A1,Alder,', 'A2,Birch,b.example', 'A3,Cedar,c.example', 'A4,Elm,e.example');
    const {groups, keyColumnId} = await preview(file);
    const [cedar, elm] = groups.likely.examples;
    expect([keyColumnId, groups.new.rows, cedar.name, elm.name]).toEqual([columnId('ID'), 0, 'Cedar', 'Elm']);
    await update(file, {pairs: {[cedar.id]: true, [elm.id]: false}});
    expect((await table()).slice(2)).toEqual(
      lines('A2,Birch,b.example', 'A3,Cedar,c.example', ',Elm,', 'A4,Elm,e.example'),
    );
  });

  test('because the key is a corrected name is offered by its website', async () => {
    const {update, table} = await setUp(lines('Name,Website', 'Aldr,a.example', 'Birch,b.example'));
    const file = lines('Name,Website', 'Alder,a.example', 'Birch,b.example');
    expect(await update(file)).toMatchObject({rows: 0});
    await update(file, {pairAll: true});
    expect(await table()).toEqual(file);
  });

  test('because it was merged away updates the record kept, with only what is new', async () => {
    const {editor, update, preview, table, recordIds} = await setUp(
      lines('ID,Name,Town', 'A1,Heron Trust,', 'A2,The Heron Trust,York'),
    );
    await editor.call(mergeRecords, {recordId: recordIds[0], aliasIds: [recordIds[1]]});
    const both = lines('ID,Name,Town', 'A2,Heron (old),Hull', 'A1,Heron Trust,');
    expect((await preview(both)).groups).toMatchObject({new: {rows: 0}, skipped: {rows: 0}, paired: {rows: 1}});
    await update(both);
    expect(await table()).toEqual(lines('ID,Name,Town', 'A1,Heron Trust,Hull'));
    await update(lines('ID,Name,Town', 'A2,The Heron Trust,Rye'));
    expect(await table()).toEqual(lines('ID,Name,Town', 'A1,Heron Trust,Rye'));
  });
});

describe('undo', () => {
  test('and a second update add the new rows and columns again, but not what somebody archived', async () => {
    const {editor, owner, update, table, sheetId, recordIds} = await setUp(lines('ID,Name', 'A1,Alder', 'A2,Birch'));
    await owner.call(archiveRecords, {sheetId, recordIds: [recordIds[1]]});
    await update(lines('ID,Name,Size', 'A2,Birch,1', 'A3,Cedar,2'));
    await editor.call(undo, {sheetId});
    await update(lines('ID,Name,Size', 'A2,Birch,1', 'A3,Cedar House,3'), {}, owner);
    const after = lines('ID,Name,Size', 'A1,Alder,', 'A3,Cedar House,3');
    expect(await table()).toEqual(after);
    await editor.call(redo, {sheetId});
    expect(await table()).toEqual(after);
    await owner.call(undo, {sheetId});
    expect(await table()).toEqual(lines('ID,Name', 'A1,Alder'));
  });

  test('by restoring a version lets the rows be added again too', async () => {
    const {editor, update, table, sheetId} = await setUp(numbered(1, 'York'));
    const {versionId} = await editor.call(promote, {sheetId, name: 'One'});
    await update(numbered(3, 'York'));
    await editor.call(restoreVersion, {versionId});
    await update(numbered(3, 'Hull'));
    expect(await table()).toEqual(numbered(3, 'Hull'));
  });

  test('does not bring back a key that a colleague has since given to another record', async () => {
    const {editor, owner, update, table, sheetId, columnId} = await setUp(lines('ID,Name', 'A1,Alder'));
    await editor.call(addRecord, {sheetId, cells: {[columnId('Name')]: 'Birch'}});
    const file = lines('ID,Name', 'A1,Alder', 'A2,Birch');
    await update(file, {pairAll: true});
    await editor.call(undo, {sheetId});
    await update(file, {pairAll: false}, owner);
    expect(await editor.call(redo, {sheetId})).toMatchObject({skipped: 1});
    expect(await table()).toEqual(lines('ID,Name', 'A1,Alder', ',Birch', 'A2,Birch'));
  });

  test('while an update runs stops it and takes it back whole', async () => {
    const {editor, file, table, sheetId} = await setUp(numbered(1500, 'York'));
    const args = await file(numbered(2000, 'Hull'));
    await editor.call(reimport, args);
    await expect
      .poll(async () => (await editor.call(listLongWrites, {sheetId}))[0]?.done, {interval: 5, timeout: 30_000})
      .not.toBe(300);
    await editor.call(undo, {sheetId});
    expect(await table()).toEqual(numbered(1500, 'York'));
    await beforeAnyJob(async call => {
      expect(await call(editor, reimport, args)).toMatchObject({rows: 2000, finished: false});
      await call(editor, undo, {sheetId});
    });
    expect(await table()).toEqual(numbered(1500, 'York'));
  }, 120_000);

  test('has nothing to take back after an update that changed nothing', async () => {
    const {editor, update, sheetId} = await setUp(numbered(2, 'York'));
    expect(await update(numbered(2, 'York'))).toEqual({rows: 0, columns: 0, finished: true});
    await expect(editor.call(undo, {sheetId})).rejects.toThrow('nothing to undo');
  });
});

test('two updates at once run one after the other', async () => {
  const {editor, owner, file, table} = await setUp(numbered(200, 'York'));
  const withSize = town => numbered(1200, town).map((row, at) => [...row, at === 0 ? 'Size' : 'small']);
  const args = await file(withSize('Hull'));
  await Promise.all([editor.call(reimport, args), owner.call(reimport, args)]);
  expect(await table()).toEqual(withSize('Hull'));
}, 120_000);

test('what a colleague types or adds while an update runs stays, and is not added twice', async () => {
  const {editor, owner, file, table, sheetId, columnId, recordIds} = await setUp(numbered(400, 'York'));
  const args = await file(numbered(402, 'Hull'));
  await beforeAnyJob(async call => {
    await call(editor, reimport, {...args, overwrite: true});
    await call(owner, setCell, {recordId: recordIds[399], columnId: columnId('Town'), text: 'Rye'});
    await call(owner, addRecord, {sheetId, cells: {[columnId('ID')]: 'F400'}});
  });
  expect((await table()).slice(399)).toEqual(
    lines('F398,Fund 398,Hull', 'F399,Fund 399,Rye', 'F400,,', 'F401,Fund 401,Hull'),
  );
  const [notice] = await app.sql`select text from notices where user_id = ${editor.userId}`;
  expect(notice.text).toContain('skipped 2 changes');
});

test('501 new keys for a sheet of 9,500 are refused, with nothing changed', async () => {
  const {preview, update, sheetId, workspaceId, columnId, recordIds, text} = await setUp(numbered(1, 'York'));
  await app.sql`
    insert into records (id, workspace_id, sheet_id, position, cells)
    select ${sheetId} || '+' || n, ${workspaceId}, ${sheetId}, 10 + n, jsonb_build_object(${columnId('ID')}::text, 'X' || n)
    from generate_series(1, 9499) n`;
  const words = 'would add 501 records to 9,500';
  expect((await preview(numbered(502, 'Hull'))).refusal).toContain(words);
  await expect(update(numbered(502, 'Hull'))).rejects.toThrow(words);
  expect(await text(recordIds[0], 'Town')).toBe('York');
  expect(await app.sql`select count(*)::int from records where sheet_id = ${sheetId}`).toEqual([{count: 9500}]);
}, 120_000);

describe('conflicts', () => {
  async function inConflict() {
    const sheet = await setUp(numbered(60, 'York'));
    const type = (at, column, text) =>
      sheet.owner.call(setCell, {recordId: sheet.recordIds[at], columnId: sheet.columnId(column), text});
    for (let at = 0; at < 60; at++) await type(at, 'Town', 'Typed');
    for (let at = 0; at < 50; at++) await type(at, 'Name', `Own ${at}`);
    const args = await sheet.file(numbered(60, 'Hull'));
    return {...sheet, type, args, shown: await sheet.editor.call(previewReimport, args)};
  }

  test('are all shown by name, and settled singly, by column or all at once', async () => {
    const {editor, owner, args, shown, table, columnId, sheetId} = await inConflict();
    const {examples, lines: count} = shown.groups.conflicting;
    const rest = (await editor.call(previewReimport, {...args, offset: 100})).groups.conflicting.examples;
    expect([count, examples.length, rest.length]).toEqual([110, 100, 10]);
    expect(rest.at(-1)).toMatchObject({name: 'Fund 59', key: 'F59', column: 'Town', decided: {by: owner.userId}});
    expect(shown.conflicts).toEqual({[columnId('Name')]: 50, [columnId('Town')]: 60});

    const [name, town] = examples;
    const overwriteCells = {[name.id]: true, [town.id]: false};
    await editor.call(reimport, {
      ...args,
      seen: shown.seen,
      overwriteCells,
      overwriteColumns: {[columnId('Town')]: true},
    });
    expect((await table()).slice(1, 3)).toEqual(lines('F0,Fund 0,Typed', 'F1,Own 1,Hull'));
    await editor.call(undo, {sheetId});
    await editor.call(reimport, {...args, seen: shown.seen, overwrite: true});
    expect(await table()).toEqual(numbered(60, 'Hull'));
  }, 120_000);

  test('that arose after the preview are never overwritten', async () => {
    const {editor, args, shown, table, type} = await inConflict();
    await type(0, 'Town', 'Later');
    await expect(editor.call(reimport, {...args, seen: shown.seen, overwrite: true})).rejects.toThrow(
      'has changed since',
    );
    const overwriteCells = Object.fromEntries(shown.groups.conflicting.examples.map(({id}) => [id, true]));
    await editor.call(reimport, {...args, seen: shown.seen, overwriteCells});
    expect((await table()).slice(1, 3)).toEqual(lines('F0,Fund 0,Later', 'F1,Fund 1,Hull'));
  }, 120_000);
});
