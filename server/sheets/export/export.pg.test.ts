import {buffer} from 'node:stream/consumers';
import {parse} from 'csv-parse/sync';
import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {addRecord} from '../../../zero-schema/sheets/editing/verbs.ts';
import {DESTINATIONS} from '../../../zero-schema/sheets/export/format.ts';
import {previewExport, saveExport} from '../../../zero-schema/sheets/export/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {promote} from '../../../zero-schema/sheets/versions/verbs.ts';
import {jsonb} from '../../core/database/sql.ts';
import {startApp} from '../../testing/app.ts';
import {readTable} from '../tables/read-table.ts';
import {exportVersion} from '../versions/export-version.ts';
import {exportSheet} from './export-sheet.ts';
import {sendFile} from './send-file.ts';

const {services, sql, ...app} = await startApp();
const team = await app.team();
const {owner} = team;

const file = (sheetId, request) =>
  exportSheet(services, owner.actor, sheetId, {filter: [], style: 'exact', ...request});
const rowsOf = async (sheetId, request) => parse(await buffer((await file(sheetId, request)).chunks), {bom: true});

test('a sort orders the filtered rows across pages, with ties in the order of the sheet', async () => {
  const rows = Array.from({length: 4500}, (_, n) => [`Org ${n}`, ['York', 'Ávila', 'bath', ''][n % 4]]);
  const sheet = await team.importRows([['Name', 'City'], ...rows]);
  const columnIds = ['Name', 'City'].map(sheet.columnId);
  const request = {
    columnIds,
    filter: [{kind: 'contains', columnId: columnIds[1], text: 'york', not: true}],
    sort: [{columnId: columnIds[1], descending: true}],
  };
  const expected = ['bath', 'Ávila', ''].flatMap(city => rows.filter(row => row[1] === city));
  expect((await rowsOf(sheet.sheetId, request)).slice(1)).toEqual(expected);
  expect((await rowsOf(sheet.sheetId, {columnIds})).slice(1)).toEqual(rows);
  await expect(file(sheet.sheetId, {sort: [{columnId: 'gone', descending: false}]})).rejects.toThrow('to sort by');
});

test('for a spreadsheet or a CRM no value changes, and the guarded CSV counts its marks, in versions too', async () => {
  const row = ['@alder', '+49 30 1234', '-5', 'x;=1'];
  const sheet = await team.importRows([['Name', 'Phone', 'Change', '=Note'], row]);
  const {sheetId} = sheet;
  const {versionId} = await owner.call(promote, {sheetId, name: 'First'});
  const writers = [format => file(sheetId, format), format => exportVersion(services, owner.actor, versionId, format)];
  for (const write of writers) {
    const read = async format => {
      const response = sendFile(await write(format));
      const {rows} = await readTable(Buffer.from(await response.arrayBuffer()), {headerRow: 1, separator: ','});
      return [rows[0].slice(0, 4), response.headers.get('winnow-marked-cells')];
    };
    expect(await read(DESTINATIONS.spreadsheet)).toEqual([row, '0']);
    expect(await read(DESTINATIONS.crm)).toEqual([row, '0']);
    expect(await read(DESTINATIONS.unknown)).toEqual([["'@alder", "'+49 30 1234", '-5', "x;'=1"], '4']);
  }
  expect(await owner.call(previewExport, {sheetId})).toMatchObject({rows: 1, marked: 4, tooLong: 0});
});

test.each(['safe', 'exact'])(
  'a whole sheet, which is copied as bytes, is the %s CSV that a filter gives',
  async style => {
    const scrap = fc.constantFrom(...'a7_ ,;|=+-@\\"\t\r\n\u0001\u00a0é＝😀(}', '", "', '": "', ';=');
    const texts = fc.oneof(fc.string({unit: scrap, maxLength: 5}), fc.constant(undefined));
    const rows = await fc.sample(fc.array(texts, {minLength: 4, maxLength: 4}), {seed: 3, numRuns: 2500});
    const sheet = await team.importRows([['A', 'B', 'C', 'D'], ...rows.map((_, n) => [`Org ${n}`, 'b', 'c', 'd'])]);
    const ids = ['A', 'B', 'C', 'D'].map(sheet.columnId);
    const cells = [...rows.slice(2), [], ['a', null]].map(row =>
      Object.fromEntries(ids.map((id, at) => [id, row[at]])),
    );
    await sql`
    update records set cells = given from jsonb_array_elements(${jsonb(sql, cells)}) with ordinality listed (given, n)
    where id = (${sheet.recordIds}::text[])[n]`;
    const written = async filter => {
      const {chunks, marked} = await file(sheet.sheetId, {style, filter, columnIds: [ids[3], ids[0], ids[1]]});
      return {marked, lines: `${await buffer(chunks)}`.split('\r\n')};
    };
    expect(await written([])).toEqual(await written([{kind: 'records', ids: sheet.recordIds}]));
  },
);

async function crmSheet() {
  const sheet = await team.importRows([
    ['Name', 'AccountID', 'City', 'Phone'],
    ['Alder', '007', 'York', '1'],
    ['Birch', '008', 'Hull', '2'],
    ['Cedar', '009', 'Bath', ''],
  ]);
  const {sheetId} = sheet;
  const definition = {columnIds: ['Name', 'City', 'Phone'].map(sheet.columnId), changedCells: true};
  const request = {...definition, ...(await owner.call(saveExport, {sheetId, name: 'CRM', definition}))};
  const type = (name, column, text) =>
    owner.call(setCell, {recordId: sheet.idOf(name), columnId: sheet.columnId(column), text});
  return {...sheet, request, type, preview: () => owner.call(previewExport, {sheetId, ...request})};
}
const HEADERS = ['AccountID', 'Name', 'City', 'Phone'];

test('changed cells count first from the import, then from the last file, and carry the ID', async () => {
  const {sheetId, request, type, preview, columnId} = await crmSheet();
  await type('Alder', 'City', 'Leeds');
  await type('Alder', 'City', 'Ripon');
  await type('Birch', 'City', 'Ely');
  await type('Birch', 'City', 'Hull');
  await type('Cedar', 'Phone', '+49 3');
  expect((await preview()).changes.examples).toEqual([
    {name: 'Alder', column: 'City', before: 'York', after: 'Ripon'},
    {name: 'Cedar', column: 'Phone', before: '', after: '+49 3'},
  ]);
  expect(await rowsOf(sheetId, request)).toEqual([HEADERS, ['007', '', 'Ripon', ''], ['009', '', '', '+49 3']]);
  expect(await rowsOf(sheetId, {...request, columnIds: request.columnIds.toReversed()})).toHaveLength(1);

  await type('Alder', 'City', 'York');
  await type('Birch', 'Phone', '');
  await owner.call(addRecord, {sheetId, cells: {[columnId('Name')]: 'Damson'}});
  expect(await preview()).toMatchObject({rows: 3, cleared: 1, changes: {cells: 3, examples: {0: {before: 'Ripon'}}}});
  expect((await rowsOf(sheetId, request)).slice(1)).toEqual([
    ['007', '', 'York', ''],
    ['008', '', '', ''],
    ['', 'Damson', '', ''],
  ]);
});

test('a download that breaks off leaves its changes for the next', async () => {
  const {sheetId, request, type} = await crmSheet();
  await type('Alder', 'City', 'Leeds');
  for (const style of ['safe', 'exact']) for await (const _ of (await file(sheetId, {...request, style})).chunks) break;
  expect(await sql`select from export_deliveries where profile_id = ${request.profileId}`).toHaveLength(0);
  expect(await rowsOf(sheetId, request)).toEqual([HEADERS, ['007', '', 'Leeds', '']]);
  await expect(file(sheetId, {changedCells: true})).rejects.toThrow('Only a saved export');
});

test('a broken download keeps what an earlier file delivered', async () => {
  const {sheetId, request, type} = await crmSheet();
  await type('Alder', 'City', 'Leeds');
  await rowsOf(sheetId, request);
  await type('Alder', 'City', 'Ripon');
  await sendFile(await file(sheetId, {...request, style: 'safe'})).body.cancel();
  await type('Alder', 'City', 'Leeds');
  expect(await rowsOf(sheetId, request)).toEqual([HEADERS]);
});
