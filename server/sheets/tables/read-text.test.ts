import iconv from 'iconv-lite';
import {describe, expect, test} from 'vitest';
import {MAX_CELL_LENGTH, MAX_COLUMNS, MAX_RECORDS, MAX_UPLOAD_BYTES} from '../../../zero-schema/core/limits.ts';
import {ENCODINGS} from '../../../zero-schema/sheets/tables/reading.ts';
import {readTable} from './read-table.ts';
import {TableError} from './table-error.ts';
import {readString} from './testing/files.ts';

const columns = ['Name', 'Website', 'Code'];
const rows = [
  ['Alder Trust', 'alder.example', '007'],
  ['Birch Fund', 'https://birch.example/', '07'],
  ['Cedar Aid', '', '1.50'],
];
const lines = (separator = ',') => [columns, ...rows].map(row => row.join(separator));
const clean = lines().join('\n');
const said = table => table.warnings.join('\n');

describe('a file as people save it reads like the clean one', () => {
  test.each(
    Object.entries({
      semicolons: lines(';').join('\n'),
      tabs: lines('\t').join('\n'),
      bars: lines('|').join('\n'),
      'a space after each comma': lines(', ').join('\n'),
      'a byte order mark before a quoted header': `\uFEFF"Name"${lines(';').join('\r\n').slice(4)}`,
      'every cell quoted': lines('";"')
        .map(line => `"${line}"`)
        .join('\n'),
      'old Mac line ends': lines().join('\r'),
      'mixed line ends': clean.replace('\n', '\r\n').replace('007\n', '007\r'),
      'a sep= line': `sep=~\r\n${lines('~').join('\r\n')}`,
      'blank rows': `\n\n${lines().join('\n  \n')}\n,,\n,,\n\n`,
      'a trailing separator': lines()
        .map(line => `${line},`)
        .join('\n'),
      'an empty first column': lines()
        .map(line => `,${line}`)
        .join('\n'),
      'spaces around headers': clean.replace('Name,Website', ' Name ,Website '),
      'a code fence': `\`\`\`csv\n${clean}\n\`\`\`\n`,
      Markdown: lines(' | ')
        .map(line => `| ${line} |`)
        .toSpliced(1, 0, '|---|:--|---|')
        .join('\n'),
    }),
  )('%s', async (_, text) => {
    expect(await readString(text)).toMatchObject({
      columns,
      rows,
      nameColumn: 'Name',
      urlColumn: 'Website',
      warnings: [],
    });
  });

  test.each([
    ['a title', 'Our grantees\n\n', 3],
    ['a padded title', 'Organisations,,\n', 2],
    ['a title with commas', 'Grantees, spring, draft\n\n', 3],
    ['export details', 'Exported:,2024-05-01\nCompany,Elm Ltd\n\n', 4],
    ['group names', 'Organisation,,Finance\n', 2],
  ])('%s above the headers is left out, and named', async (_, above, headerRow) => {
    const table = await readString(above + clean);
    expect(table).toMatchObject({columns, rows, headerRow});
    expect(said(table)).toContain(`The headers are on line ${headerRow}`);
  });

  test('familiar words in a narrow preamble do not outweigh a wide row of labels', async () => {
    const table = await readString('list,Organisations\nk,slug,short,kind,area\n1,a,Alder,x,y\n2,b,Birch,x,y');
    expect(table.headerRow).toBe(2);
  });
});

describe('encodings', () => {
  const text = 'nom,ville\nSociété des forêts de l’Isère,Besançon\nLes amis de la côte et des îles – 5 €,Orléans\n';
  test.each(['windows-1252', 'UTF-8', 'UTF-16LE', 'UTF-16BE'])('%s is recognised', async encoding => {
    const table = await readTable(iconv.encode(text, encoding, {addBOM: encoding.includes('16')}));
    expect(table).toMatchObject({encoding, columns: ['nom', 'ville']});
    expect(table.rows[1]).toEqual(['Les amis de la côte et des îles – 5 €', 'Orléans']);
    expect(said(table).includes('is a guess')).toBe(encoding === 'windows-1252');
  });

  test.each(ENCODINGS.map(choice => choice.value))('%s can be chosen', async encoding => {
    expect(await readTable(iconv.encode(clean, encoding), {encoding})).toMatchObject({encoding, rows});
  });

  test('a wrong choice names the damaged lines', async () => {
    expect(said(await readTable(iconv.encode(text, 'windows-1252'), {encoding: 'UTF-8'}))).toContain('lines 2 and 3');
  });

  test('an accent after the first megabyte is read rightly', async () => {
    const {rows} = await readString(`name,note\n${`a,${'the rest of the story '.repeat(90)}\n`.repeat(600)}é,c`);
    expect(rows.at(-1)).toEqual(['é', 'c']);
  });
});

describe('nothing is lost', () => {
  test('repeated and empty headers are made unique', async () => {
    const table = await readString('Name,Name,,Name (2)\na,b,c,d');
    expect(table).toMatchObject({columns: ['Name', 'Name (3)', 'Column 3', 'Name (2)'], rows: [['a', 'b', 'c', 'd']]});
    expect(table.warnings).toHaveLength(2);
  });

  test('short and long rows', async () => {
    const table = await readString('name,town\n"Alder\nTrust"\nBirch,Ayr,extra\nCedar,Rye');
    expect(table.rows).toEqual([
      ['Alder\nTrust', '', ''],
      ['Birch', 'Ayr', 'extra'],
      ['Cedar', 'Rye', ''],
    ]);
    expect(said(table)).toMatch(/more values than headers on line 4.*fewer values than headers on line 2/s);
  });

  test.each([
    ['The 12" Club', 'The 12" Club'],
    ['"Best" Fund', '"Best" Fund'],
    ['"Best" and "Worst"', '"Best" and "Worst"'],
    ['"The "Best" Fund, Ltd"', 'The "Best" Fund, Ltd'],
    ['"The \\"Best\\" Fund"', 'The "Best" Fund'],
    [' "Alder, Ltd" ', 'Alder, Ltd'],
    [' Alder ', ' Alder '],
    ['="00123"', '00123'],
    ['"=""00123"""', '00123'],
    ['="Alder, ""A"" Ltd"', 'Alder, "A" Ltd'],
    ['="a"&"b"', '="a"&"b"'],
    ['=1+1', '=1+1'],
  ])('the cell %s', async (typed, value) => {
    expect((await readString(`name,town\n${typed},Ayr\nBirch,Rye`)).rows).toEqual([
      [value, 'Ayr'],
      ['Birch', 'Rye'],
    ]);
  });

  test('decimal commas do not split a semicolon file', async () => {
    expect((await readString('a;b;c\nx;1,5;2,5\ny;3,5;4,5')).rows[0]).toEqual(['x', '1,5', '2,5']);
  });

  test('NUL is removed, with a warning', async () => {
    const table = await readString(clean.replace('Birch Fund', 'Birch Fund\0\0'));
    expect(table.rows).toEqual(rows);
    expect(said(table)).toMatch(/NUL.*line 3/);
  });

  test('what is ambiguous is said', async () => {
    expect(said(await readString('a;b,c\n1;2,3'))).toContain('Either the semicolon or the comma');
    expect(said(await readString('Alder\tAyr\nBirch\tRye'))).toContain('was taken as the headers');
  });
});

describe('lists without columns or headers', () => {
  test.each([
    ['Name\nAlder, Inc.\nBirch, Ltd\nCedar', {columns: ['Name'], nameColumn: 'Name', separator: null}],
    ['Alder Trust\nBirch, Ltd\nCedar Foundation', {headerRow: 0, nameColumn: 'Column 1', urlColumn: null}],
    ['Alder, Inc.\nBirch Fund\nCedar Aid', {headerRow: 0, separator: null}],
    ['alder.example\nwww.birch.example\ncedar.example', {headerRow: 0, nameColumn: null, urlColumn: 'Column 1'}],
    ['Targets\nalder.example\nbirch.example\ncedar.example', {headerRow: 1, urlColumn: 'Targets'}],
    ['Acme Trust,unknown\nBirch,birch.example\nCedar,cedar.example', {headerRow: 0, urlColumn: 'Column 2'}],
    ['"Acme","no website"\n"Birch","birch.example"\n"Cedar","cedar.example"', {headerRow: 0}],
    ['Acme,\nBirch,birch.example\nCedar,cedar.example', {headerRow: 0}],
    ['Acme Trust,,Ayr\nBirch,birch.example,Rye\nCedar,cedar.example,Ely', {headerRow: 0}],
    ['41,Acme,ask Jo\n42,Birch,birch.example\n43,Cedar,cedar.example', {headerRow: 0}],
    ['Alder Trust\tAyr\nBirch Fund\tRye\nCedar\tEly', {headerRow: 0}],
    ['Partner,Online\nAlder,alder.example\nBirch,birch.example\nCedar,', {headerRow: 1}],
    ['Academy Trust,Pupils\nAlder Trust,10\nBirch Trust,20\nCedar Trust,35', {headerRow: 1}],
    ['Alder, Inc.|alder.example\nBirch, Ltd|birch.example\nCedar, LLC|cedar.example', {separator: '|'}],
    ['Alder, Inc.;alder.example\nBirch, Ltd\nCedar, LLC;cedar.example', {separator: ';', headerRow: 0}],
    ['Alder, Inc.\tAyr\nBirch, Ltd\tRye\tnew\nCedar, LLC\tEly', {separator: '\t'}],
    ['Alder, alder.example, a;b\nBirch, birch.example, c;d\nCedar, cedar.example, e;f', {separator: ','}],
    ['Alder,alder.example\nBirch,birch.example\nCedar,', {headerRow: 0, nameColumn: 'Column 1', urlColumn: 'Column 2'}],
  ])('%j', async (text, expected) => {
    const table = await readString(text);
    expect(table).toMatchObject(expected);
    expect(table.rows).toHaveLength(3);
  });

  test('options overrule the guesses', async () => {
    expect((await readString(clean, {headerRow: 0})).rows).toEqual([columns, ...rows]);
    expect((await readString(clean, {headerRow: 2})).columns).toEqual(rows[0]);
    expect((await readString(clean, {separator: 'none', headerRow: 1})).columns).toEqual([lines()[0]]);
  });
});

describe('refusals name the cause', () => {
  test.each(
    [
      ['an unclosed quote', 'name,town\nAlder,Ayr\n"Birch,Rye\nCedar,Ely', /line 3 is not closed/],
      ['one that a later quote seems to close', 'name,town\n"Birch,Rye\n"Cedar, Ltd",Ely', /line 2 is not closed/],
      ['nothing', '', /empty/],
      ['only blanks', '\uFEFF \n,,\n', /empty/],
      ['a PDF', '%PDF-1.7\n', /PDF/],
      ['an old workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /\.xls.*Save As.*XLSX/],
      ['a web page', '<!DOCTYPE html><table>', /web page/],
      ['JSON', '[\n {"name": "Alder"}]', /JSON/],
      ['UTF-16 with no mark', iconv.encode(clean, 'utf16le'), /UTF-16/],
      ['too many records', `name\n${'a\n'.repeat(MAX_RECORDS + 1)}`, /1,000,000 records/],
      ['too many columns', 'a,'.repeat(MAX_COLUMNS + 1), /500 columns on line 1/],
      ['too long a cell', `name,note\na,${'b'.repeat(MAX_CELL_LENGTH + 1)}`, /line 2, column 2/],
      ['too large a file', Buffer.alloc(MAX_UPLOAD_BYTES + 1), /limit is 800 MB/],
    ].map(([kind, content, cause]) => ({kind, content, cause})),
  )('$kind', async ({content, cause}) => {
    const error = await readString(content).catch(thrown => thrown);
    expect(error).toBeInstanceOf(TableError);
    expect(error.message).toMatch(cause);
  });

  test.each([
    [{encoding: 'morse'}, /encoding morse/],
    [{separator: '::'}, /one character/],
    [{headerRow: 40}, /line 40/],
    [{headerRow: Number.NaN}, /whole number/],
  ])('the option %j', async (options, cause) => {
    await expect(readString(clean, options)).rejects.toThrow(cause);
  });

  test('a list at the limit is read', async () => {
    expect((await readString(`name\n${'a\n'.repeat(MAX_RECORDS)}`)).rows).toHaveLength(MAX_RECORDS);
  });
});
