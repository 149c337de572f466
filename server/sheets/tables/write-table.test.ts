import {setTimeout as sleep} from 'node:timers/promises';
import {expect, test} from 'vitest';
import {download} from '../../core/http/download.ts';
import {writeTable} from './write-table.ts';
import {EXCEL_ROWS} from './write-xlsx.ts';

function endlessTable(onPage: () => void) {
  async function* pages() {
    for (;;) {
      await sleep(1);
      onPage();
      yield [['Alder Trust']];
    }
  }
  return {headers: ['Name'], pages: pages(), mostRows: async () => 1};
}

test('more rows than Excel holds are refused before the first byte', async () => {
  async function* pages() {
    yield [['Alder Trust']];
    yield new Array(EXCEL_ROWS).fill(['Birch Fund']);
  }
  const table = {headers: ['Name'], pages: pages(), mostRows: async () => EXCEL_ROWS + 1};
  await expect(writeTable('List', table, {format: 'xlsx', style: 'safe'})).rejects.toMatchObject({
    code: 'limit',
    message: expect.stringContaining('Excel holds 1,048,575 rows'),
  });
});

test.each(['csv', 'xlsx'] as const)('a download of %s reads no further than its reader', async format => {
  let read = 0;
  const file = await writeTable(
    'List',
    endlessTable(() => read++),
    {format, style: 'exact'},
  );
  const reader = download(file.fileName, file.contentType, file.chunks).body.getReader();
  await reader.read();
  await sleep(100);
  expect(read).toBeLessThan(3);
  await reader.cancel();
});
