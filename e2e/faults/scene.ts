import type {Page} from '@playwright/test';
import postgres from 'postgres';
import {KEY, listOf, searchPack, startPaidSearch} from '../../server/enrich/batches/testing/paid-search.ts';
import {test as base, expect} from '../support/fixtures.ts';
import {block, focusCell, importCsv, row, saved, sheetReady} from '../support/sheet.ts';

export type Search = Awaited<ReturnType<typeof startPaidSearch>>;

/** Tests on a Winnow of their file's own. `start` puts its settings in the environment, and returns how to stop it. */
export const testOn = (start: () => Promise<unknown>) =>
  base.extend<{search: Search}, {winnow: undefined}>({
    winnow: [
      // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures that are needed from this pattern
      async ({}, use) => {
        const stop = (await start()) as () => Promise<void>;
        await use(undefined);
        await stop();
      },
      {scope: 'worker', timeout: 300_000},
    ],
    sql: [
      async ({winnow: _}, use) => {
        const sql = postgres(process.env.DATABASE_URL ?? '', {max: 2, onnotice: () => {}});
        await use(sql);
        await sql.end({timeout: 1});
      },
      {scope: 'worker'},
    ],
    baseURL: ({winnow: _}, use) => use(process.env.WINNOW_URL),
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async search({}, use) {
      const search = await startPaidSearch();
      await use(search);
      search.close();
    },
  });

export const post = (page: Page, path: string, data: object) =>
  page.request.post(`/api/${path}`, {data, headers: {origin: process.env.WINNOW_URL ?? ''}});

export async function callVerb(page: Page, name: string, args: object) {
  const reply = await post(page, `verbs/${name}`, args);
  await expect(reply).toBeOK();
  return (await reply.json()).result;
}

export const csvOf = (rows: number) => listOf({Hit: rows}).join('\n');

/** Imports a list, and opens it for both people at a pack whose one step is paid. */
export async function openPaidList(owner: Page, colleague: Page, search: Search, rows: number, colleagueAt = '') {
  await callVerb(owner, 'connector.configure', {account: 'serpapi', baseUrl: search.url, key: KEY});
  await callVerb(owner, 'pack.save', {pack: searchPack()});
  await importCsv(owner, csvOf(rows));
  const {pathname} = new URL(owner.url());
  await Promise.all([owner.goto(`${pathname}?pack=mention`), colleague.goto(`${colleagueAt}${pathname}?pack=mention`)]);
  await Promise.all([owner, colleague].map(sheetReady));
  return pathname.split('/')[2] ?? '';
}

export const acceptButton = (page: Page) => block(page).getByRole('button', {name: 'Accept', exact: true});

export async function fireOn(page: Page, website: string) {
  await focusCell(page, website, 'SerpApi');
  await page.keyboard.press('f');
  await expect(acceptButton(page)).toBeVisible();
}

/** One accepted result unlocks bulk fire. */
export async function acceptFirstRow(page: Page) {
  await fireOn(page, 'hit1.example');
  await acceptButton(page).click();
  await expect(row(page, 'hit1.example')).toContainText('news.example');
  await saved(page);
}
