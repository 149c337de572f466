import {gzipSync} from 'node:zlib';
import {stringify} from 'csv-stringify/sync';
import ExcelJS from 'exceljs';
import {zipSync} from 'fflate';
import {expect, test} from 'vitest';
import {streamTable} from './stream-table.ts';

async function read(bytes, partSize = 100_001, encoding = undefined) {
  async function* parts() {
    for (let start = 0; start < bytes.length; start += partSize) yield bytes.subarray(start, start + partSize);
  }
  const {columns, batches} = await streamTable(parts(), encoding);
  return [columns, ...(await Array.fromAsync(batches)).flat()];
}

const TABLE = [
  ['ID', 'Name', 'About'],
  ...Array.from({length: 12_000}, (_, at) => [`${at}`, `Fondation Été ${at}`, `One,\n"two"\n\n${'é'.repeat(at % 40)}`]),
];
const CSV = Buffer.from(stringify(TABLE));

test.each([
  ['plain', CSV],
  ['with a byte order mark', Buffer.from(stringify(TABLE, {bom: true, record_delimiter: 'windows', quoted: true}))],
  ['in UTF-16', Buffer.from(`\ufeff${CSV}`, 'utf16le')],
  ['gzipped', gzipSync(CSV)],
  ['zipped', zipSync({'README.txt': Buffer.from('Hello'), 'data/table.csv': CSV})],
])('reads a file %s, wherever its parts end', async (_, bytes) => {
  expect(JSON.stringify(await read(bytes))).toBe(JSON.stringify(TABLE));
});

test('a file that starts in ASCII is UTF-8, and is refused if it goes on otherwise, until its encoding is chosen', async () => {
  const text = `ID,Name\n${'1,Plain Trust\n'.repeat(40_000)}2,Café Müller`;
  expect((await read(Buffer.from(text))).at(-1)).toEqual(['2', 'Café Müller']);
  await expect(read(Buffer.from(text, 'latin1'))).rejects.toThrow('choose its encoding');
  expect((await read(Buffer.from(text, 'latin1'), undefined, 'windows-1252')).at(-1)).toEqual(['2', 'Café Müller']);
});

test('reads a workbook', async () => {
  const workbook = new ExcelJS.Workbook();
  workbook.addWorksheet('Register').addRows([
    ['ID', 'Name'],
    ['A1', 'Wren Trust'],
  ]);
  expect(await read(Buffer.from(await workbook.xlsx.writeBuffer()))).toEqual([
    ['ID', 'Name'],
    ['A1', 'Wren Trust'],
  ]);
});

test('the Charity Commission’s quotes are text, and its broken lines are joined', async () => {
  const headers = ['registered_charity_number', 'linked_charity_number', 'charity_name', 'charity_registration_status'];
  const text = `${headers.join('\t')}\r\n200001\t0\t"WREN TRUST\tRegistered\r\n200002\t0\tTWO\r\nLINES\tRemoved\r\n`;
  expect(await read(Buffer.from(text))).toEqual([
    headers,
    ['200001', '0', '"WREN TRUST', 'Registered'],
    ['200002', '0', 'TWO\nLINES', 'Removed'],
  ]);
});

test.each([
  [/line 40002 is not closed/, Buffer.from(`ID,Name\n${'1,Plain Trust\n'.repeat(40_000)}2,"Open\n3,Next\n`)],
  [/damaged or cut short/, gzipSync(CSV).subarray(0, 9000)],
  [/damaged or cut short/, zipSync({'table.csv': CSV}).subarray(0, 9000)],
  [/several tables/, zipSync({'a.csv': CSV, 'b.csv': CSV})],
  [/no CSV or text file/, zipSync({'a.png': CSV})],
  [/a JSON file/, zipSync({'a.json': Buffer.from('[{"charity_name": "Wren"}]')})],
  [/a PDF/, Buffer.from('%PDF-1.7 and so on')],
])('names the cause: %s', async (cause, bytes) => {
  await expect(read(bytes)).rejects.toThrow(cause);
});
