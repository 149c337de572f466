import type {Page} from '@playwright/test';
import {expect, test} from './support/fixtures.ts';
import {cell, importCsv, row, saved, sheetReady, typeInCell} from './support/sheet.ts';

const LIST = 'Name,Website\nHeron Fund,heron.example\nLark Trust,lark.example\nWren Society,wren.example\n';

/** A sheet's page hears of changes over both of these. */
const SOCKETS = {sync: /\/zero\//, 'the window': /\/presence\/window\//};

/** Keeps back all that a socket would bring, until the function that it returns is called. */
async function hold(page: Page, address: RegExp) {
  const {promise: released, resolve: release} = Promise.withResolvers<void>();
  await page.routeWebSocket(address, socket =>
    socket.connectToServer().onMessage(message => released.then(() => socket.send(message))),
  );
  return release;
}

for (const [name, first] of Object.entries(SOCKETS)) {
  test(`a sheet is shown and takes an edit before it is connected, and catches up when ${name} answers first`, async ({
    team,
    sql,
  }) => {
    const [{page: colleague}, {page}] = [await team.join('editor'), await team.join('editor')];
    await importCsv(colleague, LIST);
    const releaseFirst = await hold(page, first);
    const releaseSecond = await hold(page, first === SOCKETS.sync ? SOCKETS['the window'] : SOCKETS.sync);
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

    releaseFirst();
    await expect(row(page, 'Wren Society')).toHaveCount(0);
    await expect(await cell(page, 'Heron Fund', 'Website')).toHaveText('early.example');

    releaseSecond();
    await sheetReady(page);
    await expect(page.locator('header')).toContainText('2 records');
    await expect(row(page, 'Wren Society')).toHaveCount(0);
    for (const each of [page, colleague]) {
      await expect(await cell(each, 'Heron Fund', 'Website')).toHaveText('early.example');
      await expect(await cell(each, 'Lark Trust', 'Website')).toHaveText('meanwhile.example');
    }
  });
}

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
