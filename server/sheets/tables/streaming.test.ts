import iconv from 'iconv-lite';
import {expect, test} from 'vitest';
import {MAX_WHOLE_FILE_BYTES} from '../../../zero-schema/core/limits.ts';
import {readTable, scanTable} from './read-table.ts';
import {fileInMemory, fileInParts} from './table-file.ts';

async function readInParts(bytes: Uint8Array, size: number) {
  const rows: string[][] = [];
  const file = fileInParts(bytes.length, async start => bytes.subarray(start, start + size));
  return {...(await scanTable(file, {}, {onRows: some => rows.push(...some)})), rows};
}

const QUOTED = 'Name,Notes\r\nHéron Trust,"Two\r\nlines, and ""quotes"""\r\n\r\nØtter Fund,"😀\n\nend"\r\nLast,5" pipe';

test.each([
  ['quoted cells of several lines', Buffer.from(QUOTED)],
  ['UTF-16', iconv.encode(QUOTED, 'UTF-16LE', {addBOM: true})],
  ['carriage returns alone', Buffer.from('Name;Town\rAlder;York\r\rBirch;Bath;more\r')],
  ['a sep= line', Buffer.from('\ufeffsep=;\r\nName;Town\r\nAlder, Ltd;York\r\n')],
  ['a fenced Markdown table', Buffer.from('```md\n| Name | Town |\n|---|---|\n| Alder | York |\n```\n\n')],
  ['a title and a total', Buffer.from('Grants\n\nName,Amount\nAlder,2\nBirch,3\nTotal,5\n\nPage 1 of 1\n')],
])('a file with %s reads the same wherever its parts end', async (_, bytes) => {
  const whole = await readTable(bytes);
  expect(whole.rows.length).toBeGreaterThan(0);
  for (const size of [1, 2, 3, 7, 16]) expect(await readInParts(bytes, size)).toEqual(whole);
});

test('a quote that is not closed is named by its line, wherever the parts end', async () => {
  const bytes = Buffer.from('Name,Notes\nAlder,"a\nb"\nBirch,"open\nLarch,c\nOsier,d\n');
  for (const size of [1, 5, 100]) await expect(readInParts(bytes, size)).rejects.toThrow('line 4 is not closed');
});

test('a workbook that is too large to hold is refused unread, with the way out', async () => {
  const file = {size: MAX_WHOLE_FILE_BYTES + 1, bytes: () => [Buffer.from('PK\x03\x04')]};
  await expect(scanTable(file, {})).rejects.toThrow('limit of 100 MB. Save the list as CSV');
});

test('progress goes on rising while the records are given, and ends at their number', async () => {
  const file = fileInMemory(Buffer.from(`Name,Town\n${'Alder Trust,York\n'.repeat(5000)}`));
  const told: number[] = [];
  let beforeRows: number | undefined;
  await scanTable(file, {}, {onProgress: count => told.push(count), onRows: () => (beforeRows ??= told.at(-1))});
  expect(told).toEqual(told.toSorted((a, b) => a - b));
  expect([beforeRows, told.at(-1)]).toEqual([2500, 5000]);
});
