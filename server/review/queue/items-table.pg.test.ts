import {expect, test} from 'vitest';
import {accept, discard, setNote} from '../../../zero-schema/review/triage/verbs.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {getFilterContext} from '../../sheets/filters/scan-records.ts';
import {startApp} from '../../testing/app.ts';
import {itemsTable} from './items-table.ts';
import {plant} from './testing/plant.ts';

const {services, sql, team} = await startApp();

test('one row an item, with its record’s ID, state, source, reviewer and note', async () => {
  const {owner, editor, importRows} = await team();
  const {sheetId, idOf} = await importRows([
    ['Name', 'Account ID'],
    ['Alder Fund', '007'],
    ['Birch Trust', '008'],
  ]);
  await plant(sql, idOf('Birch'), [{title: 'Unread'}]);
  const [kept = ''] = await plant(sql, idOf('Alder'), [
    {title: 'Kept', url: 'https://www.reed.example/a'},
    {title: 'Not found again', confidence: 70},
  ]);
  await owner.call(accept, {itemId: kept});
  const [dropped = ''] = await plant(sql, idOf('Alder'), [{title: 'Dropped'}]);
  await editor.call(discard, {itemId: dropped, reason: 'Too old'});
  await editor.call(setNote, {itemId: dropped, note: 'From 2009, "at best"'});

  const context = await inTransaction(services, ({tx}) => getFilterContext({tx, actor: owner.actor}, sheetId));
  async function read(filter: Filter) {
    const {headers, pages} = itemsTable(services, {context, request: {filter}}, 'entity-pulse');
    const rows = (await Array.fromAsync(pages)).flat();
    return rows.map(row => Object.fromEntries(headers.map((header, index) => [header, row[index]])));
  }
  expect(await read([])).toMatchObject([
    {
      'Account ID': '007',
      Organisation: 'Alder Fund',
      Title: 'Dropped',
      State: 'discarded',
      Reviewer: 'editor',
      Note: 'From 2009, "at best"',
      Run: '2',
    },
    {
      Title: 'Kept',
      State: 'canonical',
      Reviewer: 'owner',
      Source: 'reed.example',
      Date: '',
      Category: 'Media mentions',
    },
    {Title: 'Not found again', State: 'pending'},
    {Organisation: 'Birch Trust', State: 'pending', Reviewer: '', 'Decided at': ''},
  ]);
  expect(await read([{kind: 'records', ids: [idOf('Birch')]}])).toMatchObject([{Title: 'Unread'}]);
  expect(() => itemsTable(services, {context, request: {filter: []}}, 'nothing')).toThrow('no such pack');
});
