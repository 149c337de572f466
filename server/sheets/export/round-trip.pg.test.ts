import {buffer} from 'node:stream/consumers';
import {stringify} from 'csv-stringify/sync';
import * as fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {undo} from '../../../zero-schema/core/history/verbs.ts';
import {accept} from '../../../zero-schema/review/triage/verbs.ts';
import {saveExport} from '../../../zero-schema/sheets/export/verbs.ts';
import {importSheet} from '../../../zero-schema/sheets/import/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {previewReimport, reimport} from '../../../zero-schema/sheets/update/verbs.ts';
import {startApp, until} from '../../testing/app.ts';
import {awaitImport} from '../import/await-import.ts';
import {storeUpload} from '../import/uploads.ts';
import {readTable} from '../tables/read-table.ts';
import {exportSheet} from './export-sheet.ts';

const app = await startApp();
const team = await app.team();

async function exported(sheetId: string, request = {}, {actor} = team.owner) {
  return buffer((await exportSheet(app.services, actor, sheetId, {filter: [], style: 'exact', ...request})).chunks);
}
const rowsOf = async (...asked: Parameters<typeof exported>) => {
  const {columns, rows} = await readTable(await exported(...asked), {headerRow: 1});
  return [columns, ...rows];
};
const upload = (content: string[][] | Buffer) =>
  storeUpload(
    app.sql,
    team.workspaceId,
    'again.csv',
    Array.isArray(content) ? Buffer.from(stringify(content)) : content,
  );

test('an exact export, imported again, is the identity', async () => {
  const piece = fc.constantFrom(
    '"',
    ',',
    ';',
    '\t',
    '\n',
    '\r\n',
    ' ',
    "'",
    '=1+1',
    '-5',
    '+44',
    '@',
    '007',
    'é',
    '漢',
    '😀',
    '\\',
    'a',
  );
  const text = fc.array(piece, {maxLength: 5}).map(pieces => pieces.join(''));
  const table = fc.array(fc.tuple(text, text), {minLength: 1, maxLength: 8});
  await fc.assert(
    fc.asyncProperty(table, fc.constantFrom('csv', 'xlsx'), async (pairs, format) => {
      const rows = [['Ref', 'Name', 'News page'], ...pairs.map((pair, index) => [`0${index}`, ...pair])];
      const first = await team.importRows([rows[0] ?? [], ...rows.slice(1).map(([ref = '']) => [ref, '', ''])]);
      for (const [index, pair] of pairs.entries()) {
        for (const [place, column] of ['Name', 'News page'].entries()) {
          await team.owner.call(setCell, {
            recordId: first.recordIds[index] ?? '',
            columnId: first.columnId(column),
            text: pair[place] ?? '',
          });
        }
      }
      const uploadId = await upload(await exported(first.sheetId, {format}));
      const {sheetId} = await team.owner.call(importSheet, {uploadId, name: 'Again'});
      await awaitImport(app.sql, sheetId);
      expect(await rowsOf(sheetId)).toEqual(rows);
    }),
    {seed: 5, numRuns: 15},
  );
});

test('a saved export renames headers, adds provenance, and writes only what changed since it last did', async () => {
  const sheet = await team.sample();
  const {sheetId} = sheet;
  const [name, page] = [sheet.columnId('Name'), sheet.columnId('News page')];
  const definition = {columnIds: [page, name], headers: {[page]: 'news_url'}, provenance: true, changedOnly: true};
  const request = {...definition, ...(await team.owner.call(saveExport, {sheetId, name: 'CRM', definition}))};
  expect(await rowsOf(sheetId, request)).toHaveLength(31);

  const fire = await team.fire(sheet.idOf('Averlock'));
  await team.editor.call(accept, {itemId: fire.items[0]?.id ?? ''});
  await team.editor.call(setCell, {
    recordId: sheet.idOf('Copper'),
    columnId: sheet.columnId('City'),
    text: 'Not exported',
  });
  const expected = [
    ['news_url', 'news_url source', 'news_url quote', 'news_url date', 'news_url checked by', 'Name'],
    [
      'https://averlock.example/news/',
      'https://averlock.example/news/',
      fire.items[0]?.title,
      expect.stringMatching(/^20\d\d-\d\d-\d\d$/),
      'editor',
      'Averlock Foundation',
    ],
  ];
  expect(await rowsOf(sheetId, request, team.viewer)).toEqual(expected);
  expect(await rowsOf(sheetId, request)).toEqual(expected);
  expect((await exported(sheetId, request)).toString().trim().split('\n')).toHaveLength(1);
});

describe('re-import', () => {
  const HEADERS = ['Ref', 'Name', 'City'];

  test('keys compare exactly, blanks never erase, decided values win, and nothing is deleted', async () => {
    const before = [
      HEADERS,
      ['071', 'Alder', 'York'],
      ['71', 'Birch', 'Hull'],
      ['5', 'Cedar', 'Bath'],
      ['6', 'Elm', 'Ely'],
    ];
    const sheet = await team.importRows(before);
    const {sheetId} = sheet;
    const columnIds = HEADERS.map(sheet.columnId);
    await team.editor.call(setCell, {recordId: sheet.idOf('71'), columnId: sheet.columnId('City'), text: 'Typed'});
    const file = [
      HEADERS,
      ['071', 'Alder Trust', ''],
      ['71', 'Birch', 'Leeds'],
      ['00071', 'Fir', 'Rye'],
      ['6', 'A', ''],
      ['6', 'B', ''],
      ['', 'No key', ''],
    ];
    const args = {sheetId, uploadId: await upload(file), keyColumnId: sheet.columnId('Ref')};

    const {groups} = await team.owner.call(previewReimport, args);
    expect(groups).toMatchObject({
      new: {examples: [{key: '00071'}]},
      changed: {examples: [{key: '071', column: 'Name', before: 'Alder', after: 'Alder Trust'}]},
      conflicting: {examples: [{key: '71', column: 'City', before: 'Typed', after: 'Leeds'}]},
      missing: {examples: [{key: '5'}]},
      skipped: {rows: 3},
    });
    await team.owner.call(reimport, args);
    const after = [
      HEADERS,
      ['071', 'Alder Trust', 'York'],
      ['71', 'Birch', 'Typed'],
      before[3],
      before[4],
      ['00071', 'Fir', 'Rye'],
    ];
    expect(await rowsOf(sheetId, {columnIds})).toEqual(after);

    await team.owner.call(reimport, {...args, overwrite: true});
    expect(await sheet.text(sheet.idOf('71'), 'City')).toBe('Leeds');
    await team.owner.call(undo, {sheetId});
    expect(await rowsOf(sheetId, {columnIds})).toEqual(after);
  });

  test('a safe export comes back as no change', async () => {
    const sheet = await team.importRows([HEADERS, ['1', '=Alder', '+44 20']]);
    const uploadId = await upload(await exported(sheet.sheetId, {style: 'safe'}));
    const preview = await team.owner.call(previewReimport, {
      sheetId: sheet.sheetId,
      uploadId,
      keyColumnId: sheet.columnId('Ref'),
    });
    expect(preview.unchanged).toBe(1);
  });

  test('a file of several chunks, with a new column, is one action to undo', async () => {
    const numbered = (count: number, city: string) =>
      Array.from({length: count}, (_, n) => [String(n), `Org ${n}`, city]);
    const sheet = await team.importRows([HEADERS, ...numbered(350, 'York')]);
    const {sheetId} = sheet;
    const before = await rowsOf(sheetId);
    const file = [[...HEADERS, 'Size'], ...numbered(700, 'Hull').map(row => [...row, 'small'])];
    await team.owner.call(reimport, {sheetId, uploadId: await upload(file), keyColumnId: sheet.columnId('Ref')});
    await awaitImport(app.sql, sheetId);
    expect((await rowsOf(sheetId)).map(row => row.toSpliced(3, 1))).toEqual(file);
    await team.owner.call(undo, {sheetId});
    await awaitImport(app.sql, sheetId);
    await until(async () => (await rowsOf(sheetId)).length === before.length);
    await expect.poll(() => rowsOf(sheetId), {timeout: 30_000}).toEqual(before);
  });
});
