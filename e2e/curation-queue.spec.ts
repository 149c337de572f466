import type {Page} from '@playwright/test';
import type {Sql} from '../server/core/database/sql.ts';
import {footballAndGrants, type Planted, plant} from '../server/review/queue/testing/plant.ts';
import {startMockSite} from '../server/testing/mock-site.ts';
import {expectAccessible} from './support/accessibility.ts';
import {expect, type Team, test} from './support/fixtures.ts';
import {importCsv, saved, sheetReady} from './support/sheet.ts';

const lines = (page: Page) => page.getByRole('list', {name: 'Queue'}).getByRole('listitem');
const current = (page: Page) => page.locator('.review-line[aria-current=true]');
const reader = (page: Page) => page.getByRole('article', {name: 'Reader'});
const titles = (page: Page) => lines(page).locator('strong').allTextContents();

async function loaded(page: Page, count: number) {
  await expect(lines(page).filter({hasText: 'Conf'})).toHaveCount(count);
}

/** An owner on the grid of a sheet whose one record has these items pending. */
async function setUp(team: Team, sql: Sql, items: Planted[], packKey = 'media-mentions', bundleKey = 'entity-pulse') {
  const {page} = await team.join('owner');
  await importCsv(page, 'Name,Website\nAlder Fund,alder.example\n');
  const [record] = await sql`select id from records where workspace_id = ${team.workspaceId}`;
  const ids = await plant(sql, record?.id, items, packKey, packKey === 'news-page' ? 'https://old.example/' : null);
  const path = new URL(page.url()).pathname;
  await page.goto(`${path}?pack=${bundleKey}`);
  await sheetReady(page);
  await expect(page.getByText(`${items.length} items left`)).toBeVisible();
  return {page, ids, queueUrl: `${path}/queue?pack=${bundleKey}`};
}

test('the reader, the keys and undo, with the next text loaded ahead', async ({team, sql}) => {
  const prose = 'The Alder Fund has made a grant to the wardens, who count the birds on the marsh. '.repeat(8);
  const site = await startMockSite(({url}, response) => {
    if (!url.pathname.startsWith('/story')) return response.writeHead(404).end();
    response.setHeader('content-type', 'text/html');
    response.end(
      `<title>Marsh</title><article><p>${prose}</p><p>&lt;img src=x&gt; on ${url.pathname}. ${prose}</p></article>`,
    );
  });
  const paths = ['story-one', 'story-two', 'gone', 'story-four'];
  const items = paths.map((path, n) => ({
    title: path,
    url: `${site.url}/${path}`,
    excerpt: `About ${path}`,
    confidence: 90 - n,
  }));
  const {page, ids} = await setUp(team, sql, items);
  await page.keyboard.press('q');
  await expect(reader(page)).toContainText('<img src=x> on /story-one');
  await expect(reader(page).locator('mark.name').first()).toHaveText('Alder Fund');
  await expect(reader(page).locator('mark.brief').first()).toHaveText('grant');
  await expect(lines(page).filter({hasText: '1 min'})).toHaveCount(3);
  await expectAccessible(page);

  await page.keyboard.press('w');
  await page.keyboard.type('a clear example');
  await page.keyboard.press('Enter');
  await page.route('**/api/**', route => route.abort());
  await page.keyboard.press('a');
  await expect(reader(page)).toContainText('on /story-two');
  await page.unroute('**/api/**');
  await page.keyboard.press('l');
  await expect(reader(page)).toContainText(/Excerpt only.*404.*About gone/);
  await page.keyboard.press('Shift+X');
  await page.keyboard.type('match reports');
  await page.keyboard.press('Enter');
  await page.keyboard.press('c');
  await expect(page.getByRole('button', {name: 'Go back to 1 undecided item'})).toBeVisible();
  await expect(page.getByText(/1 item left · [\d,]+ decisions? a minute/)).toBeVisible();
  await expect(page.getByRole('img', {name: /2 keepers in 3 read/})).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(current(page)).toContainText('story-four');

  await page.getByRole('button', {name: /Not: match reports/}).click();
  await page.getByRole('button', {name: 'Save the brief'}).click();
  await expect(page.getByRole('region', {name: 'Brief'})).toContainText('Not: match reports.');
  await saved(page);
  const stored = await sql`
    select state, note, reason, deferred_at is not null as later from findings
    where id = any(${ids}::text[]) order by array_position(${ids}::text[], id)`;
  expect([...stored]).toMatchObject([
    {state: 'canonical', note: 'a clear example'},
    {state: 'pending', later: true},
    {state: 'discarded', reason: 'match reports'},
    {state: 'pending'},
  ]);
  site.close();
});

test('two people get different items, and a disagreement is shown to both', async ({team, sql}) => {
  const {page: owner, queueUrl} = await setUp(team, sql, footballAndGrants(20, 0));
  await owner.getByRole('button', {name: 'Review queue'}).click();
  await loaded(owner, 12);
  const {page: editor} = await team.join('editor');
  await editor.goto(queueUrl);
  await loaded(editor, 8);
  expect(new Set([...(await titles(owner)), ...(await titles(editor))]).size).toBe(20);

  // The owner's leases lapse, as they do when a laptop sleeps, and the editor is given what is still on their screen.
  const first = await current(owner).getAttribute('data-item-id');
  const same = editor.locator(`.review-line[data-item-id="${first}"]`);
  await expect(async () => {
    await sql`update queue_leases set expires_at = now() where subject = ${first}`;
    await editor.reload();
    await expect(same).toContainText('Conf', {timeout: 8000});
  }).toPass();
  await same.getByRole('button').click();
  await owner.keyboard.press('a');
  await expect(same).toContainText('Canonical · Owner');
  await editor.keyboard.press('u');
  await expect(same).not.toContainText('Canonical');
  await editor.keyboard.press('3');
  await same.getByRole('button').click();
  await owner.keyboard.press('k');
  for (const page of [owner, editor]) {
    await expect(reader(page)).toContainText('Disagreement Owner accepted it; Editor discarded it (Too old).');
  }
});

test('learning brings keepers forward, and leaves what is on screen in its place', async ({team, sql}) => {
  const {page} = await setUp(team, sql, footballAndGrants(60, 5));
  await page.keyboard.press('q');
  await loaded(page, 12);
  const before = await titles(page);
  expect(before.filter(title => title.startsWith('Wetland'))).toEqual([before[0]]);

  for (const key of ['a', 'x', 'x']) {
    await page.keyboard.press(key);
    await saved(page);
  }
  await loaded(page, 16);
  const after = await titles(page);
  expect(after.slice(0, 12)).toEqual(before);
  expect(after.slice(12).map(title => title.split(' ')[0])).toEqual(Array(4).fill('Wetland'));
  await lines(page).last().getByRole('button').click();
  await expect(reader(page)).toContainText(/Like 1 accepted item\. For: .*wetland/);
});

test('a pack that wants one value offers one candidate at a time', async ({team, sql}) => {
  const candidates = ['Jobs', 'News', 'Shop'].map((title, n) => ({title, confidence: 90 - n}));
  const {page} = await setUp(team, sql, candidates, 'news-page', 'news-page');
  await page.keyboard.press('q');
  await expect(current(page)).toContainText('Jobs');
  await page.keyboard.press('x');
  await expect(current(page)).toContainText('News');
  // The run read another website than the record has now, so accepting is refused and the item comes back.
  await page.keyboard.press('a');
  await expect(page.getByRole('alert')).toContainText('old website');
  await expect(current(page)).toContainText('News');
  // With the record locked, the server is asked for the next item before it has saved the accept.
  await sql.begin(async held => {
    await held`select from records where workspace_id = ${team.workspaceId} for no key update`;
    await page.keyboard.press('Shift+A');
    await expect(page.getByText('Nothing left to review')).toBeVisible();
  });
  await saved(page);
  await expect(lines(page)).toHaveCount(2);
  await expect(page.locator('.review-line', {hasText: '✓ Accepted'})).toContainText('News');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('grid').or(page.getByRole('treegrid'))).toContainText('nowhere.example');
});
