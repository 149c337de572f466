import {strToU8, zipSync} from 'fflate';
import {describe, expect, test} from 'vitest';
import {MAX_RECORDS, MAX_UNZIPPED_BYTES, MAX_WORKBOOK_CELLS} from '../../../zero-schema/core/limits.ts';
import {readTable} from './read-table.ts';
import {rewritten, workbookOf} from './testing/files.ts';

const list = [
  ['Name', 'Website'],
  ['Alder Trust', 'alder.example'],
  ['Birch Fund', 'birch.example'],
];
const plain = () => workbookOf(book => book.addWorksheet('List').addRows(list));
const withCell = (value, numFmt, date1904 = false) =>
  workbookOf(book => {
    book.properties.date1904 = date1904;
    const sheet = book.addWorksheet('List');
    sheet.addRows([['Name', 'Value'], ['Alder Trust']]);
    Object.assign(sheet.getCell('B2'), {value, numFmt});
  });

describe('cells become text', () => {
  test.each([
    [new Date('2024-02-01T00:00Z'), 'dd/mm/yyyy', '2024-02-01'],
    [new Date('2024-02-01T09:30Z'), 'm/d/yy h:mm', '2024-02-01 09:30'],
    [0.5, 'hh:mm', '12:00'],
    [1.5, '[h]:mm', '36:00'],
    [42, '00000', '00042'],
    [1234567, '00000', '1234567'],
    [12345, '000\\-0000', '001-2345'],
    [0.075, '0%', '7.5%'],
    [1234.567, '#,##0.00', '1234.567'],
    [0.1 + 0.2, undefined, '0.3'],
    [1e21, undefined, '1000000000000000000000'],
    [0, undefined, '0'],
    [false, undefined, 'FALSE'],
    [{error: '#N/A'}, undefined, '#N/A'],
    [{formula: '1-1', result: 0}, undefined, '0'],
    [{formula: '1=2', result: false}, undefined, 'FALSE'],
    [{formula: '1/0', result: {error: '#DIV/0!'}}, undefined, '#DIV/0!'],
    [{formula: 'A2', result: 'Alder Trust'}, undefined, 'Alder Trust'],
    [{formula: 'A2', result: 'Alder Trust'}, 'yyyy-mm-dd', 'Alder Trust'],
    [{formula: 'IF(1,"","")', result: ''}, undefined, ''],
    [{formula: 'A2', result: 'R&amp;D <b>'}, undefined, 'R&amp;D <b>'],
    [{formula: 'TODAY()', result: 45323}, 'yyyy-mm-dd', '2024-02-01'],
    [{richText: [{text: 'Bold ', font: {bold: true}}, {text: 'move'}]}, undefined, 'Bold move'],
    [{text: 'alder.example', hyperlink: 'https://alder.example/'}, undefined, 'alder.example'],
    ['a_x000D_b _x005F_x000D_', undefined, 'a\rb _x000D_'],
  ])('%j as %s', async (value, format, text) => {
    expect(await readTable(await withCell(value, format))).toMatchObject({rows: [['Alder Trust', text]], warnings: []});
  });

  test('dates counted from 1904', async () => {
    expect((await readTable(await withCell(1, 'yyyy-mm-dd', true))).rows[0][1]).toBe('1904-01-02');
  });

  test('dates stored as ISO text', async () => {
    const bytes = rewritten(await withCell(777), xml => xml.replace('><v>777<', ' t="d"><v>2024-02-01<'));
    expect((await readTable(bytes)).rows[0][1]).toBe('2024-02-01');
  });

  test('a formula with no saved result is kept and named', async () => {
    const table = await readTable(await withCell({formula: 'A2&"x"'}));
    expect(table.rows[0][1]).toBe('=A2&"x"');
    expect(table.warnings[0]).toContain('cell B2');
  });

  test.each([
    {text: 'Visit', hyperlink: 'https://alder.example/'},
    {formula: 'HYPERLINK("https://alder.example/","Visit")', result: 'Visit'},
  ])('an address behind other words gets a column', async value => {
    expect(await readTable(await withCell(value))).toMatchObject({
      rows: [['Alder Trust', 'Visit', 'https://alder.example/']],
      urlColumn: 'Value link',
    });
  });
});

describe('layout', () => {
  test('a link column holds plain and labelled links alike, and hidden columns are named', async () => {
    const bytes = await workbookOf(book => {
      const sheet = book.addWorksheet('List');
      sheet.addRows([
        [null, 'Key', 'Name', 'Website'],
        [null, 'k1', 'Alder', {text: 'Visit', hyperlink: 'https://alder.example/'}],
        [null, 'k2', 'Birch', 'birch.example'],
        [null, 'k3', 'Cedar', 'none'],
      ]);
      for (const column of [2, 5]) sheet.getColumn(column).hidden = true;
    });
    const table = await readTable(bytes);
    expect(table).toMatchObject({urlColumn: 'Website link', hiddenColumns: ['Key']});
    expect(table.rows.map(row => row[3])).toEqual(['https://alder.example/', 'birch.example', '']);
  });

  test('a merged title is left out, and a value merged down fills its rows', async () => {
    const bytes = await workbookOf(book => {
      book.addWorksheet('Empty');
      const sheet = book.addWorksheet('List');
      sheet.addRows([[null, 'Our grantees'], [], [null, 'Name', 'Region'], [null, 'Alder', 'North'], [null, 'Birch']]);
      sheet.mergeCells('B1:C1');
      sheet.mergeCells('C4:C5');
    });
    expect(await readTable(bytes)).toMatchObject({
      headerRow: 3,
      columns: ['Name', 'Region'],
      rows: [
        ['Alder', 'North'],
        ['Birch', 'North'],
      ],
    });
  });

  test('the list is found among notes, hidden and empty worksheets', async () => {
    const bytes = await workbookOf(book => {
      book.addWorksheet('Old', {state: 'hidden'}).addRows([...list, ['Cedar Aid']]);
      book.addWorksheet('Empty');
      book.addWorksheet('Notes').addRows([['Read this first'], ['Updated in spring']]);
      book.addWorksheet('List').addRows(list);
    });
    const table = await readTable(bytes);
    expect(table).toMatchObject({
      worksheet: 'List',
      worksheets: ['Old', 'Empty', 'Notes', 'List'],
      rows: list.slice(1),
    });
    expect(table.warnings).toEqual(['Only “List” was read, not worksheets “Old” and “Notes”.']);
    expect((await readTable(bytes, {worksheet: 'Old'})).rows).toHaveLength(3);
    await expect(readTable(bytes, {worksheet: 'Empty'})).rejects.toThrow('“Empty” is empty');
    await expect(readTable(bytes, {worksheet: 'Gone'})).rejects.toThrow('no worksheet “Gone”');
  });

  test('comments, tables and validation do not get in the way', async () => {
    const bytes = await workbookOf(book => {
      const sheet = book.addWorksheet('List');
      sheet.addTable({name: 'T', ref: 'A1', columns: list[0].map(name => ({name})), rows: list.slice(1)});
      sheet.getCell('A2').note = 'Check this';
      sheet.getCell('B2').dataValidation = {type: 'list', formulae: ['"a,b"']};
    });
    expect((await readTable(bytes)).rows).toEqual(list.slice(1));
  });

  test.each([
    [
      'prefixed tags',
      (xml, path) =>
        /(?:sheet1|workbook|Strings)\.xml$/.test(path) ? xml.replace(/<(\/?)(\w+[ />])/g, '<$1x:$2') : xml,
    ],
    ['absolute paths', xml => xml.replace('Target="worksheets', 'Target="/xl/worksheets')],
    ['cells and rows with no address', xml => xml.replace(/<(c|row) r="\w+"/g, '<$1')],
  ])('%s', async (_, edit) => {
    expect((await readTable(rewritten(await plain(), edit))).rows).toEqual(list.slice(1));
  });
});

describe('a worksheet that is parsed in several pieces', () => {
  const rows = Array.from({length: 3000}, (_, n) => [`Société ${n}`, `org${n}.example`]);
  const long = (change = () => {}) =>
    workbookOf(book => {
      const sheet = book.addWorksheet('List');
      sheet.addRows([list[0], ...rows]);
      change(sheet);
    });

  test('keeps count of rows that have no address', async () => {
    const bytes = await long(sheet => Object.assign(sheet.getRow(2900), {hidden: true}));
    const table = await readTable(rewritten(bytes, xml => xml.replace(/<(c|row) r="\w+"/g, '<$1')));
    expect(table).toMatchObject({rows, warnings: ['Hidden or filtered rows were read too: row 2900.']});
  });

  test('has its links, and its formulas that were filled down', async () => {
    const bytes = await long(sheet => {
      sheet.getCell('A2').value = {text: 'Alder', hyperlink: 'https://alder.example/'};
      sheet.fillFormula('C2:C3001', 'LEN(A2)');
    });
    const table = await readTable(bytes);
    expect(table.rows[0]).toEqual(['Alder', 'org0.example', '=LEN(A2)', 'https://alder.example/']);
    expect(table.rows.at(-1)).toEqual(['Société 2999', 'org2999.example', '=LEN(A3001)', '']);
  });

  test('is refused if it is cut short', async () => {
    const cut = rewritten(await long(), (xml, path) => (path.endsWith('sheet1.xml') ? xml.slice(0, 200_000) : xml));
    await expect(readTable(cut)).rejects.toThrow('damaged');
  });
});

describe('refusals', () => {
  const declaring = size => {
    const bytes = Buffer.from(
      zipSync({'xl/workbook.xml': strToU8(Array.from({length: 50_000}, (_, at) => Math.sin(at)).join())}),
    );
    bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
    return bytes;
  };
  const padded = async extra => rewritten(await plain(), xml => xml.replace('</sheetData>', `${extra}</sheetData>`));

  test('an archive that declares too much, or less than it holds', async () => {
    await expect(readTable(declaring(MAX_UNZIPPED_BYTES + 1))).rejects.toThrow('unzips to more');
    await expect(readTable(declaring(10))).rejects.toMatchObject({
      cause: {message: expect.stringContaining('more than it declares')},
    });
  });

  test('too many rows or cells', async () => {
    await expect(readTable(await padded('<row><c><v>1</v></c></row>'.repeat(MAX_RECORDS + 2000)))).rejects.toThrow(
      '1,000,000 records',
    );
    await expect(readTable(await padded('<c></c>'.repeat(MAX_WORKBOOK_CELLS)))).rejects.toThrow('limit is 2,500,000');
  });

  test('other archives, and a workbook cut short', async () => {
    await expect(readTable(zipSync({'list.csv': strToU8('a')}))).rejects.toThrow('zip archive');
    await expect(readTable(zipSync({'content.xml': strToU8('a')}))).rejects.toThrow('.ods');
    await expect(readTable((await plain()).subarray(0, 900))).rejects.toThrow('damaged');
  });
});
