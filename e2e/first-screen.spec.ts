import type {Page} from '@playwright/test';
import {expect, test} from './support/fixtures.ts';
import {cell, importCsv, row, saved, sheetReady, typeInCell} from './support/sheet.ts';

const LIST = 'Name,Website\nHeron Fund,heron.example\nLark Trust,lark.example\nWren Society,wren.example\n';

/** Keeps back all that zero-cache sends to the page, until the function that it returns is called. */
async function holdSync(page: Page) {
  const {promise: released, resolve: release} = Promise.withResolvers<void>();
  await page.routeWebSocket('**/zero/**', async socket => {
    await released;
    socket.connectToServer();
  });
  return release;
}

test('a sheet is shown and takes an edit before sync has begun, and then catches up', async ({team, sql}) => {
  const [{page: colleague}, {page}] = [await team.join('editor'), await team.join('editor')];
  await importCsv(colleague, LIST);
  const release = await holdSync(page);
  await page.goto(new URL(colleague.url()).pathname);
  await expect(row(page, 'Wren Society')).toBeVisible();

  await typeInCell(page, 'Heron Fund', 'Website', 'early.example');
  await expect(await cell(page, 'Heron Fund', 'Website')).toHaveText('early.example');
  await expect(page.getByLabel('Sync status')).not.toContainText('All changes saved');
  await typeInCell(colleague, 'Lark Trust', 'Website', 'meanwhile.example');
  await saved(colleague);
  await sql`update records set archived_at = now() where workspace_id = ${team.workspaceId} and position = 3`;
  await expect(row(colleague, 'Wren Society')).toHaveCount(0);
  await expect(row(page, 'Wren Society')).toBeVisible();

  release();
  await sheetReady(page);
  await expect(page.locator('header')).toContainText('2 records');
  await expect(row(page, 'Wren Society')).toHaveCount(0);
  for (const each of [page, colleague]) {
    await expect(await cell(each, 'Heron Fund', 'Website')).toHaveText('early.example');
    await expect(await cell(each, 'Lark Trust', 'Website')).toHaveText('meanwhile.example');
  }
});

test('a sheet opens by sync alone when its first screen cannot be fetched', async ({team}) => {
  const {page} = await team.join('editor');
  let refused = 0;
  await page.route('**/api/first-screen?*', route => route.abort().then(() => refused++));
  await importCsv(page, LIST);
  await page.reload();
  await sheetReady(page);
  await expect(row(page, 'Wren Society')).toBeVisible();
  expect(refused).toBeGreaterThan(0);
});
