import {readFile} from 'node:fs/promises';
import {expect, test} from 'vitest';
import {undo} from '../../../zero-schema/core/history/verbs.ts';
import {addColumn, addRecord, setCells, updateColumn} from '../../../zero-schema/sheets/editing/verbs.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {foundNotation} from '../../../zero-schema/sheets/records/notation.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {dispatch, scopeFor} from '../../core/verbs/dispatch.ts';
import {startApp, until} from '../../testing/app.ts';
import {getFilterContext} from '../filters/scan-records.ts';
import {sortedRecords} from '../filters/sorted-records.ts';
import {MOST_READ_AT_ONCE} from './notations.ts';

const app = await startApp();
const team = await app.team();
const {owner} = team;

async function listOf(values: string[]) {
  const sheet = await team.importRows([['Name', 'Value'], ...values.map((value, at) => [`Trust ${at}`, value])]);
  const valueId = sheet.columnId('Value');
  const sorted = (filter: Filter = [], columnId = valueId) =>
    inTransaction(app.services, async work => {
      const context = await getFilterContext(scopeFor(work, owner.actor), sheet.sheetId);
      const pages = await Array.fromAsync(
        sortedRecords(work.sql, context, {filter, sort: [{columnId, descending: false}]}),
      );
      return pages.flat().map(({cells}) => cells[columnId]);
    });
  return {...sheet, valueId, sorted};
}

const AMOUNTS = ['1.200', '950', '12.500', '1.250.000', '80'];
const IN_ORDER = ['80', '950', '1.200', '12.500', '1.250.000'];

test('amounts with dots for thousands sort and filter as amounts, as imported and as a number column', async () => {
  const {valueId: columnId, sorted} = await listOf(AMOUNTS);
  expect(await sorted()).toEqual(IN_ORDER);
  await owner.call(updateColumn, {columnId, type: 'number'});
  expect(await sorted()).toEqual(IN_ORDER);
  expect(await sorted([{kind: 'range', columnId, min: '1.000', max: '20000'}])).toEqual(['1.200', '12.500']);
});

test('a person’s choice outranks the values, is undone, and must fit the type', async () => {
  const {sheetId, valueId: columnId, sorted} = await listOf(AMOUNTS);
  await owner.call(updateColumn, {columnId, type: 'number', notation: 'point'});
  expect(await sorted()).toEqual(['1.200', '12.500', '80', '950', '1.250.000']);
  await expect(owner.call(updateColumn, {columnId, notation: 'day-first'})).rejects.toThrow('cannot be read as dates');
  await owner.call(undo, {sheetId});
  expect(await sorted()).toEqual(IN_ORDER);
});

test('one clear date, however far down, settles the order of day and month', async () => {
  const {sorted} = await listOf([...Array(400).fill('03/04/2026'), '04/03/2026', '12/25/2025']);
  expect([...new Set(await sorted())]).toEqual(['12/25/2025', '03/04/2026', '04/03/2026']);
});

test('edits and new records can settle it too', async () => {
  const {sheetId, recordIds, valueId: columnId, sorted} = await listOf(['03/04/2026', '04/03/2026', '05/05/2026']);
  await owner.call(setCell, {recordId: recordIds[2] ?? '', columnId, text: '25/12/2025'});
  expect(await sorted()).toEqual(['25/12/2025', '04/03/2026', '03/04/2026']);
  await owner.call(undo, {sheetId});
  await owner.call(addRecord, {sheetId, cells: {[columnId]: '12/25/2025'}});
  expect(await sorted()).toEqual(['12/25/2025', '03/04/2026', '04/03/2026', '05/05/2026']);
});

test('a new column takes its notation from what is pasted', async () => {
  const {sheetId, recordIds, sorted} = await listOf(AMOUNTS);
  const {columnId} = await owner.call(addColumn, {sheetId, name: 'Grants'});
  await owner.call(setCells, {sheetId, recordIds, columnIds: [columnId], rows: AMOUNTS.map(text => [text])});
  expect(await sorted([], columnId)).toEqual(IN_ORDER);
});

test('the upgrade reads the sheets that are already there', async () => {
  const {sheetId, sorted} = await listOf(AMOUNTS);
  await app.sql`update columns set options = '{}' where sheet_id = ${sheetId}`;
  expect(await sorted()).not.toEqual(IN_ORDER);
  await app.sql.unsafe(await readFile('migrations/0045-notations.sql', 'utf8'));
  await until(async () => (await sorted())[0] === '80');
  expect(await sorted()).toEqual(IN_ORDER);
});

test('on a long sheet an edit does not wait for its column to be read again', async () => {
  const {sheetId, valueId: columnId, recordIds} = await listOf(['03/04/2020', '25/04/2020']);
  await app.sql`
    insert into records (id, workspace_id, sheet_id, position)
    select ${sheetId} || n, ${team.workspaceId}, ${sheetId}, 10 + n from generate_series(1, ${MOST_READ_AT_ONCE}) n`;
  const notationIn = async sql =>
    foundNotation((await sql`select type, options from columns where id = ${columnId}`)[0]);
  await inTransaction(app.services, async work => {
    await dispatch(work, owner.actor, {
      name: setCell.name,
      args: {recordId: recordIds[1], columnId, text: '04/25/2020'},
    });
    expect(await notationIn(work.sql)).toBe('day-first');
  });
  await until(async () => (await notationIn(app.sql)) !== 'day-first');
  expect(await notationIn(app.sql)).toBe('month-first');
});
