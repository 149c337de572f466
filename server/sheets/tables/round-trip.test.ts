import {parse} from 'csv-parse/sync';
import {stringify} from 'csv-stringify/sync';
import ExcelJS from 'exceljs';
import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {isWebsite} from './guess-columns.ts';
import {readTable} from './read-table.ts';
import {splitRows} from './split-rows.ts';
import {TableError} from './table-error.ts';
import {inBatches, readString} from './testing/files.ts';
import {cellWriter, writeCsv} from './write-csv.ts';
import {EXCEL_CELL_LENGTH, writeXlsx} from './write-xlsx.ts';

const seed = 7;
const awkward = fc.constantFrom(
  ...'"\',;|\t\r\n =+-@＝<>&_\\a0é語\u0001\u001B\u007F\u0085\u00A0\u2028\uFEFF\uFFFF😀',
  ...[
    '\r\n',
    '""',
    '_x000D_',
    '_x005F_',
    '_x0041',
    '&amp;',
    'sep=;',
    '```',
    '---',
    'Name',
    'Website',
    'Total',
    '007',
    '-12.5',
    'a.example',
  ],
);
const cell = fc.oneof(
  fc.constant(''),
  awkward,
  fc.string({unit: awkward, maxLength: 6}),
  fc.string({unit: 'grapheme', maxLength: 5}),
);
const holdsText = row => row.some(text => text.trim() !== '');

// Outside the identity: blank rows, NUL, and headers that are empty, repeated, padded, a web address or `sep=;`.
const header = cell.map(text => text.trim()).filter(text => text !== '' && !isWebsite(text) && !/^sep=.$/s.test(text));
const table = fc.uniqueArray(header, {minLength: 1, maxLength: 5}).chain(columns =>
  fc.record({
    columns: fc.constant(columns),
    rows: fc.array(fc.array(cell, {minLength: columns.length, maxLength: columns.length}).filter(holdsText), {
      maxLength: 8,
    }),
  }),
);

const csvOf = async ({columns, rows}, style) =>
  (await Array.fromAsync(writeCsv(columns, inBatches(rows), cellWriter(style)))).join('');
const xlsxOf = async ({columns, rows}, name = 'List') =>
  Buffer.concat(await Array.fromAsync(writeXlsx(columns, inBatches(rows), name)));
// Rows that look like totals or repeated headers are left out unless they are asked for.
const everyRow = {keepRows: Array.from({length: 200}, (_, index) => index + 1)};
const contents = ({columns, rows}) => ({columns, rows});

test('an exact CSV reads back unchanged', async () => {
  const property = fc.asyncProperty(table, async given => {
    expect(contents(await readString(await csvOf(given, 'exact'), everyRow))).toEqual(contents(given));
  });
  await fc.assert(property, {seed, numRuns: 1000});
});

test('a workbook reads back unchanged', async () => {
  const property = fc.asyncProperty(table, async given => {
    expect(contents(await readTable(await xlsxOf(given), everyRow))).toEqual(contents(given));
  });
  await fc.assert(property, {seed, numRuns: 100});
});

test('no cell of a safe CSV starts a formula, and only apostrophes are added', async () => {
  const property = fc.asyncProperty(table, async given => {
    const cells = parse(await csvOf(given, 'safe'), {bom: true}).flat();
    for (const text of cells) if (!/^-[\d.,]+$/.test(text)) expect(text).not.toMatch(/^[\t\r]|^\s*[=+\-@＝]/);
    const bare = text => text.replaceAll("'", '');
    expect(cells.map(bare)).toEqual([given.columns, ...given.rows].flat().map(bare));
  });
  await fc.assert(property, {seed, numRuns: 500});
});

test('a safe CSV is the default, and leaves ordinary values alone', async () => {
  const rows = [
    ['-1500', '-0.5'],
    ['-1+1', '+44 20'],
    ['a;=1+1', 'Notes:\n- one'],
  ];
  expect(await csvOf({columns: ['=Name', 'Sum'], rows})).toBe(
    `\uFEFF"'=Name",Sum\r\n-1500,-0.5\r\n"'-1+1","'+44 20"\r\n"a;'=1+1","Notes:\n- one"\r\n`,
  );
});

test('well-formed text splits as it was written by another program', async () => {
  const property = fc.property(table, fc.constantFrom(',', ';', '\t', '|'), ({rows}, separator) => {
    const text = stringify(rows, {delimiter: separator, quoted_match: /[\r\n]/});
    expect([...splitRows(text, {separator, spaced: false})].map(row => row.cells)).toEqual(rows);
  });
  await fc.assert(property, {seed, numRuns: 500});
});

test('any text gives a rectangle with unique headers, or a TableError', async () => {
  const property = fc.asyncProperty(fc.string({unit: awkward, maxLength: 40, size: 'max'}), async text => {
    const result = await readString(text).catch(error => error);
    if (result instanceof Error) return void expect(result).toBeInstanceOf(TableError);
    expect(new Set(result.columns).size).toBe(result.columns.length);
    for (const row of result.rows) expect(row).toHaveLength(result.columns.length);
  });
  await fc.assert(property, {seed, numRuns: 1000});
});

test("a workbook holds text as text, within Excel's limits", async () => {
  const bytes = await xlsxOf(
    {columns: ['a', 'b', 'c'], rows: [['=1+1', '007', 'x'.repeat(40_000)]]},
    "'Q1/Q2: <all> of the grantees & their friends",
  );
  const [sheet] = (await new ExcelJS.Workbook().xlsx.load(bytes)).worksheets;
  expect(sheet.name).toBe('Q1 Q2  <all> of the grantees &');
  expect([sheet.getCell('A2').value, sheet.getCell('B2').value, sheet.getCell('B2').numFmt]).toEqual([
    '=1+1',
    '007',
    '@',
  ]);
  expect(sheet.getCell('C2').value).toHaveLength(EXCEL_CELL_LENGTH);
  expect(sheet.getCell('C2').value).toContain('cut from 40,000 characters');
});

test('the writers take batches as they are read, and pass on a failure', async () => {
  let taken = 0;
  async function* failing() {
    for (; taken < 200; taken++) yield Array.from({length: 200}, (_, row) => [String(Math.sin(taken * 200 + row))]);
    throw new Error('connection lost');
  }
  for await (const _ of writeXlsx(['a'], failing(), 'List')) if (taken > 0) break;
  expect(taken).toBeLessThan(200);
  await expect(Array.fromAsync(writeXlsx(['a'], failing(), 'List'))).rejects.toThrow('connection lost');
  await expect(Array.fromAsync(writeCsv(['a'], failing()))).rejects.toThrow('connection lost');
});
