import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import type {Page} from '@playwright/test';
import {KEY, listOf, searchPack, startPaidSearch} from '../server/enrich/batches/testing/paid-search.ts';
import {test as base, expect} from './support/fixtures.ts';
import {block, focusCell, focusOn, importCsv, openSameSheet, row, saved, sheetReady} from './support/sheet.ts';

type Search = Awaited<ReturnType<typeof startPaidSearch>>;

const test = base.extend<{search: Search}>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures that are needed from this pattern
  async search({}, use) {
    const search = await startPaidSearch();
    await use(search);
    search.close();
  },
});

async function callVerb(page: Page, name: string, data: object) {
  const headers = {origin: process.env.WINNOW_URL ?? ''};
  await expect(await page.request.post(`/api/verbs/${name}`, {data, headers})).toBeOK();
}

async function openList(page: Page, search: Search, rows: string[][]) {
  await callVerb(page, 'connector.configure', {account: 'serpapi', baseUrl: search.url, key: KEY});
  await callVerb(page, 'pack.save', {pack: searchPack()});
  await importCsv(page, rows.map(cells => cells.join(',')).join('\n'));
  await page.goto(`${new URL(page.url()).pathname}?pack=mention`);
  await sheetReady(page);
}

async function acceptFirstRow(page: Page) {
  await focusCell(page, 'hit1.example', 'SerpApi');
  await page.keyboard.press('f');
  await block(page).getByRole('button', {name: 'Accept', exact: true}).click();
  await saved(page);
}

const fireButton = (page: Page) => page.locator('.toolbar').getByRole('button', {name: /Fire on /});
const dialog = (page: Page) => page.getByRole('dialog');
const banner = (page: Page) => page.getByRole('region', {name: 'Owner’s batch of Mention'});
const activeFire = (page: Page) => page.getByLabel('Active fire');

async function chooseMore(page: Page, name: string) {
  await page.getByRole('button', {name: 'More on bulk fire'}).click();
  await page.getByRole('menuitem', {name}).click();
}

test('the gate opens, a cap holds, counts filter, and the best are accepted and undone', async ({team, search}) => {
  const {page} = await team.join('owner');
  await openList(page, search, listOf({Hit: 3, Empty: 1, Down: 1, Late: 2}));
  await fireButton(page).click();
  await expect(dialog(page)).toContainText('accept a result first');
  await expect(dialog(page).getByRole('button', {name: 'Fire on 7 rows'})).toBeDisabled();
  await page.keyboard.press('Escape');

  await acceptFirstRow(page);
  await focusCell(page, 'hit2.example', 'Name');
  await page.keyboard.press('Shift+ArrowDown');
  await fireButton(page).click();
  await expect(dialog(page).getByRole('button', {name: 'Fire on 2 rows'})).toBeEnabled();
  await dialog(page).getByLabel('7 visible rows').check();
  await expect(dialog(page)).toContainText('Already filled: 1');
  await expect(dialog(page)).toContainText('At most 6 credits');
  await dialog(page).getByLabel('Spending cap').fill('4');
  await expect(dialog(page)).toContainText('At most 4 credits');
  await dialog(page).getByRole('button', {name: 'Fire on 6 rows'}).click();
  await expect(activeFire(page)).toHaveText('4 fired: 2 found, 1 nothing, 1 error · 3 credits · 2 capped');
  expect(search.requests).toHaveLength(5);

  await activeFire(page).getByRole('button', {name: '4 fired'}).click();
  await expect(row(page, /\d\.example/)).toHaveText([/Down 1/]);
  await activeFire(page).getByRole('button', {name: '1 error'}).click();
  search.mend();
  await chooseMore(page, 'Retry the failures');
  await dialog(page).getByLabel('Spending cap').fill('6');
  await dialog(page).getByRole('button', {name: 'Retry'}).click();
  await expect(activeFire(page)).toHaveText('6 fired: 5 found, 1 nothing, 0 errors · 6 credits');

  await focusCell(page, 'late1.example', 'Name');
  await chooseMore(page, 'Accept the best suggestions');
  await dialog(page).getByLabel('confidence is at least').fill('0');
  await expect(dialog(page)).toContainText('5 suggestions would be accepted');
  await dialog(page).getByRole('button', {name: 'Accept 5'}).click();
  await expect(page.getByRole('button', {name: 'Missing 1'})).toBeVisible();
  await page.keyboard.press('Control+z');
  await expect(page.getByRole('button', {name: 'Missing 6'})).toBeVisible();
});

test('a batch outlives its tab, a colleague can follow it, and cancel stops it', async ({team, search}) => {
  const {page} = await team.join('owner');
  const {page: colleague} = await team.join('editor');
  await openList(page, search, listOf({Hit: 30}));
  await openSameSheet(colleague, page);
  await focusOn(colleague);
  await acceptFirstRow(page);
  search.hold();
  await fireButton(page).click();
  await dialog(page).getByRole('button', {name: 'Fire on 29 rows'}).click();
  await expect(banner(page)).toContainText(/0 of 29 rows · about .* left/);

  await expect(banner(colleague)).toContainText('Owner is firing Mention');
  await expect(colleague.getByRole('button', {name: 'Find News page'})).toBeVisible();
  await banner(colleague).getByRole('button', {name: 'Follow'}).click();
  await expect(colleague.getByRole('button', {name: 'Find Mention'})).toBeVisible();

  await openSameSheet(page, page);
  await expect(page.getByRole('button', {name: 'Find Mention'})).toBeVisible();
  await banner(page).getByRole('button', {name: 'Cancel'}).click();
  await expect(banner(colleague)).toHaveCount(0);
  search.release();
  await expect(activeFire(colleague)).toContainText(/[1-8] fired/);
  await expect(row(page, /Queued|Firing/)).toHaveCount(0);
  await chooseMore(page, 'Fire history');
  await expect(dialog(page)).toContainText('Cancelled');
  await expect(dialog(page)).toContainText(`${search.requests.length - 1} fired`);
  expect(search.requests.length).toBeLessThanOrEqual(9);
});

test('a broken template pauses the batch, and the key is nowhere to be found', async ({team, search, sql}) => {
  const {page} = await team.join('owner');
  const frames: string[] = [];
  page.on('websocket', socket => socket.on('framereceived', ({payload}) => frames.push(String(payload))));
  await openList(page, search, listOf({Hit: 12}));
  await acceptFirstRow(page);
  const steps = searchPack().steps.map(step => ({...step, params: {query: '(( {{name}}'}}));
  await callVerb(page, 'pack.save', {pack: searchPack({steps})});
  await fireButton(page).click();
  await dialog(page).getByRole('button', {name: 'Fire on 11 rows'}).click();
  await expect(banner(page)).toContainText(/The first 8 rows failed alike.*Unbalanced brackets/);
  await banner(page).getByRole('button', {name: 'Show a receipt'}).click();
  await expect(dialog(page)).toContainText(`GET ${search.url}/search.json`);
  expect(search.requests.map(({url}) => url.searchParams.get('api_key'))).toEqual(Array(9).fill(KEY));

  const {workspaceId} = team;
  const stored = await sql`
    select r::text || f::text || convert_from(s.body, 'utf8') as text
    from receipts r join fires f using (id) join reply_bodies b on b.fire_id = r.id
    join snapshots s on s.id = b.snapshot_id where r.workspace_id = ${workspaceId}
    union all select e::text from events e where workspace_id = ${workspaceId}
    union all select b::text from batches b where workspace_id = ${workspaceId}`;
  const logs = join(process.env.WINNOW_DATA_DIR ?? '', 'logs');
  // Each place is first shown to hold what is looked through, so that an empty search cannot pass.
  const places = [
    {text: stored.map(({text}) => text).join('\n'), holds: 'Unbalanced brackets'},
    {text: frames.join('\n'), holds: 'search_parameters'},
    {text: await page.content(), holds: 'Unbalanced brackets'},
    {
      text: readdirSync(logs)
        .map(name => readFileSync(join(logs, name), 'utf8'))
        .join('\n'),
      holds: 'working',
    },
  ];
  for (const {text, holds} of places) {
    expect(text.includes(holds), `holds “${holds}”`).toBe(true);
    expect(text.includes(KEY), `the key, beside “${holds}”`).toBe(false);
  }
});
