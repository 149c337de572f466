import {expect, test} from 'vitest';
import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {applyCleaning, findNearValues, previewCleaning} from '../../../zero-schema/sheets/cleaning/verbs.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {dispatch} from '../../core/verbs/dispatch.ts';
import {startApp, until} from '../../testing/app.ts';

const app = await startApp();
const {sql} = app;
const team = await app.team();
const {owner, editor} = team;

const ROWS = [
  ['Alder Trust', 'Leeds, UK', 'Arts'],
  ['Birch Fund', 'York, UK', 'arts '],
  ['Cedar Trust', 'Lyon, France', 'ARTS'],
];

async function list(rows = ROWS) {
  const sheet = await team.importRows([['Name', 'Place', 'Theme'], ...rows]);
  const {sheetId} = sheet;
  const headers = async () =>
    (await sql`select name from columns where sheet_id = ${sheetId} and archived_at is null order by position`).map(
      ({name}) => name,
    );
  const column = async (name: string) =>
    (
      await sql`
        select coalesce(r.cells->>c.id, '') as text from records r join columns c using (sheet_id)
        where sheet_id = ${sheetId} and c.name = ${name} order by r.position`
    ).map(({text}) => text);
  const settled = () =>
    until(async () => (await sql`select from long_writes where sheet_id = ${sheetId}`).length === 0);
  return {...sheet, headers, column, settled};
}

test('a replacement shows its changes first, keeps to the filtered rows and is undone as one', async () => {
  const {sheetId, columnId, column} = await list();
  const filter: Filter = [{kind: 'contains', columnId: columnId('Name'), text: 'trust'}];
  const cleaning = {kind: 'replace', columnIds: [columnId('Place')], find: 'uk', replaceWith: 'England'} as const;
  const args = {sheetId, filter, cleaning: {...cleaning, columnIds: [...cleaning.columnIds]}};
  const preview = await editor.call(previewCleaning, args);
  expect(preview).toMatchObject({rows: 2, changedRows: 1});
  expect(preview.changes.examples).toEqual([
    {name: 'Alder Trust', column: 'Place', before: 'Leeds, UK', after: 'Leeds, England'},
  ]);
  expect(await column('Place')).toEqual(ROWS.map(row => row[1]));
  await editor.call(applyCleaning, {...args, seen: preview.seen});
  expect(await column('Place')).toEqual(['Leeds, England', 'York, UK', 'Lyon, France']);
  await expect(editor.call(applyCleaning, args)).rejects.toThrow('would change no cell');
  expect((await editor.call(undo, {sheetId})).summary).toBe('replaced text in Place, in 1 row');
  expect(await column('Place')).toEqual(ROWS.map(row => row[1]));
});

test('it is refused if the cells have changed since the preview', async () => {
  const {sheetId, columnId, column, idOf} = await list();
  const args = {
    sheetId,
    cleaning: {kind: 'tidy' as const, columnIds: [columnId('Theme')], letterCase: 'lower' as const},
  };
  const {seen} = await editor.call(previewCleaning, args);
  await owner.call(setCell, {recordId: idOf('Alder'), columnId: columnId('Theme'), text: 'NHS'});
  await expect(editor.call(applyCleaning, {...args, seen})).rejects.toThrow('changed since the preview');
  expect(await column('Theme')).toEqual(['NHS', 'arts ', 'ARTS']);
});

test('a split and a join add columns beside their source, and undo takes those away', async () => {
  const {sheetId, columnId, column, headers} = await list();
  const before = await headers();
  const split = {kind: 'split' as const, columnId: columnId('Place'), separator: ','};
  for (const names of [
    ['Town', 'theme'],
    ['Town', 'town'],
  ])
    await expect(editor.call(previewCleaning, {sheetId, cleaning: {...split, names}})).rejects.toThrow('already a');
  await editor.call(applyCleaning, {sheetId, cleaning: {...split, names: ['Town', 'Country']}});
  const columnIds = [columnId('Theme'), columnId('Name')];
  await editor.call(applyCleaning, {sheetId, cleaning: {kind: 'join', columnIds, separator: ': ', name: 'Label'}});
  expect((await headers()).slice(0, 6)).toEqual(['Name', 'Place', 'Town', 'Country', 'Theme', 'Label']);
  expect(await column('Country')).toEqual(['UK', 'UK', 'France']);
  expect(await column('Label')).toEqual(['Arts: Alder Trust', 'arts: Birch Fund', 'ARTS: Cedar Trust']);
  await editor.call(undo, {sheetId});
  await editor.call(undo, {sheetId});
  expect(await headers()).toEqual(before);
  await editor.call(redo, {sheetId});
  expect(await column('Town')).toEqual(['Leeds', 'York', 'Lyon']);
});

test('near-equal values are found among the filtered rows and made one', async () => {
  const sheet = await list();
  const {sheetId} = sheet;
  const columnId = sheet.columnId('Theme');
  const filter: Filter = [{kind: 'contains', columnId: sheet.columnId('Place'), text: 'UK'}];
  const {groups} = await editor.call(findNearValues, {sheetId, filter, columnId});
  const values = groups.flat().map(({text}) => text);
  expect(values).toEqual(['Arts', 'arts ']);
  await editor.call(applyCleaning, {
    sheetId,
    filter,
    cleaning: {kind: 'unify', columnId, groups: [{values, to: 'Art'}]},
  });
  expect(await sheet.column('Theme')).toEqual(['Art', 'Art', 'ARTS']);
});

test('a large cleaning goes on in chunks, leaves a colleague’s edit alone, and is undone whole', async () => {
  const {sheetId, columnId, column, recordIds, settled} = await list(
    Array.from({length: 700}, (_, at) => [`Trust ${at}`, 'Leeds', 'arts']),
  );
  const cleaning = {kind: 'tidy', columnIds: [columnId('Theme')], letterCase: 'upper'};
  // In one transaction, so that the edit is sure to come between the first chunk and the last.
  await inTransaction(app.services, async work => {
    const started = await dispatch(work, editor.actor, {name: applyCleaning.name, args: {sheetId, cleaning}});
    expect(started).toEqual({rows: 700, cells: 700, finished: false});
    const args = {recordId: recordIds.at(-1), columnId: columnId('Theme'), text: 'health'};
    await dispatch(work, owner.actor, {name: setCell.name, args});
  });
  await settled();
  expect(await column('Theme')).toEqual([...Array(699).fill('ARTS'), 'health']);
  await editor.call(undo, {sheetId});
  await settled();
  expect(await column('Theme')).toEqual([...Array(699).fill('arts'), 'health']);
});

test.each([
  [{find: '(', match: 'pattern' as const}, 'That pattern cannot be read: unterminated group.'],
  [{find: '^(a+)+b', match: 'pattern' as const}, 'takes too long'],
  [{find: 'a', replaceWith: 'b'.repeat(1000)}, 'Theme of Alder Trust would pass'],
])('a bad replacement is refused with its cause (%#)', async (options, cause) => {
  const {sheetId, columnId} = await list([['Alder Trust', '', 'a'.repeat(500)]]);
  const cleaning = {kind: 'replace' as const, columnIds: [columnId('Theme')], replaceWith: '', ...options};
  await expect(editor.call(applyCleaning, {sheetId, cleaning})).rejects.toThrow(cause);
});
