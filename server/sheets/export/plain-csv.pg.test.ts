import {buffer} from 'node:stream/consumers';
import {expect, test} from 'vitest';
import {startApp} from '../../testing/app.ts';
import {csvLines, csvStart} from '../tables/write-csv.ts';
import {plainCsv} from './plain-csv.ts';

const app = await startApp();
const {sql} = app;

async function expectCsv(sheet, headers: string[], rows: string[][]) {
  const columns = {headers, columnIds: headers.map(sheet.columnId)};
  for (const style of ['safe', 'exact'] as const) {
    const written = await buffer(plainCsv(sql, sheet.sheetId, columns, style));
    expect(written.toString()).toBe(csvStart(headers, style) + csvLines(rows, style));
  }
}

test('pages keep their order, through ties, archived records and cells that hold a mark', async () => {
  const rows = Array.from({length: 4000}, (_, n) => [`Org ${n}`, ['', '=1+1', 'a, "b"', '-1,5', 'é\n@x'][n % 5]]);
  rows[2500][1] = 'unit\x1Fseparator';
  const sheet = await (await app.team()).importRows([['Name', 'Note'], ...rows]);
  await sql`update records set position = 2990 where sheet_id = ${sheet.sheetId} and position between 2990 and 3010`;
  await sql`update records set archived_at = now() where sheet_id = ${sheet.sheetId} and position between 1000 and 2001`;
  await expectCsv(sheet, ['Name', 'Note'], rows.toSpliced(999, 1002));
});

test('more columns than one Postgres call takes, and a lone empty column', async () => {
  const headers = Array.from({length: 230}, (_, n) => `Field ${n}`);
  const rows = [1, 2].map(row => headers.map((_, n) => (n % 3 ? `${row}.${n}` : '')));
  const sheet = await (await app.team()).importRows([headers, ...rows]);
  await expectCsv(sheet, headers, rows);
  await expectCsv(sheet, ['Field 0'], [[''], ['']]);
});
