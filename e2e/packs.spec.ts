import type {Page} from '@playwright/test';
import {startMockSite} from '../server/testing/mock-site.ts';
import {expectAccessible} from './support/accessibility.ts';
import {expect, test} from './support/fixtures.ts';
import {block, cell, focusCell, importCsv, openSample, saved, typeInCell} from './support/sheet.ts';

async function choose(page: Page, item: string) {
  await page.getByRole('button', {name: /^Find /}).click();
  await page.getByRole('menuitem', {name: item}).click();
}

test('a chip leads to the settings, where a key is stored, tested and never shown', async ({team}) => {
  const key = 'a-good-key-0123456789';
  const service = await startMockSite(({url}, response) => {
    const good = url.searchParams.get('api_key') === key;
    const found = {key, organic_results: [{link: 'https://averlock.example/news/', title: 'News'}]};
    response.writeHead(good ? 200 : 401, {'content-type': 'application/json'});
    response.end(JSON.stringify(good ? found : {error: 'Invalid API key.'}));
  });
  const {page} = await team.join('owner');
  const received: string[] = [];
  page.on('websocket', socket => socket.on('framereceived', ({payload}) => received.push(String(payload))));
  page.on(
    'response',
    async response => response.url().includes('/api/') && received.push(await response.text().catch(() => '')),
  );
  await page.reload();
  await importCsv(page, 'Name,Website\nAverlock Foundation,averlock.example\n');
  await (await cell(page, 'Averlock', 'SerpApi')).getByRole('button', {name: 'Add key'}).click();

  const form = page.getByRole('form', {name: 'Settings of SerpApi'});
  const line = page.getByRole('row').filter({has: page.getByText('SerpApi', {exact: true})});
  await form.getByLabel('Address').fill(service.url);
  for (const [typed, status] of [
    ['a-wrong-key', 'Key refused'],
    [key, 'Works'],
  ]) {
    await form.getByLabel('Key').fill(typed);
    await page.keyboard.press('Enter');
    await expect(line).toContainText('Ready');
    await line.getByRole('button', {name: /^Test/}).click();
    await expect(line).toContainText(status);
  }
  await expect(line.getByRole('cell').nth(2)).toContainText('1 credit');
  await form.getByLabel('Address').fill('https://elsewhere.example');
  await form.getByRole('button', {name: 'Save'}).click();
  await expect(form.getByRole('alert')).toContainText('The stored key was given for');
  await expectAccessible(page, 'main');

  await page.getByRole('button', {name: 'Go back'}).click();
  await (await cell(page, 'Averlock', 'SerpApi')).getByRole('button', {name: 'Fire'}).click();
  await expect(await cell(page, 'Averlock', 'SerpApi')).toHaveText('1 found');
  await block(page).getByRole('button', {name: 'Fire SerpApi again, 1 credit'}).click();
  await expect(block(page).getByRole('tab', {name: 'History 2'})).toBeVisible();
  await page.keyboard.press('r');
  await expect(block(page).locator('summary')).toContainText('(your key)');
  expect(received.join()).toContain('(your key)');
  expect(received.join()).not.toContain(key);
  service.close();
});

test('a template is changed for one fire, saved back, edited with live previews, and copied', async ({team}) => {
  const {page} = await team.join('editor');
  await openSample(page);
  await focusCell(page, 'Averlock', 'SearXNG');
  await page.keyboard.press('p');
  const query = block(page).getByLabel('Query');
  await query.fill('site:{{domain}} press');
  await expect(block(page).locator('.wire')).toContainText('site:averlock.example press');
  await query.press('Enter');
  await expect(await cell(page, 'Averlock', 'SearXNG')).toHaveText(/found|Nothing/);
  await page.keyboard.press('r');
  await expect(block(page).locator('summary')).toContainText('averlock.example+press');
  await page.keyboard.press('p');
  await expect(query).toHaveValue(/news OR blog/);
  await query.fill('site:{{domain}} stories');
  await block(page).getByRole('button', {name: 'Save to the pack'}).click();
  await expect(page.getByText('Saved to News page')).toBeVisible();

  await focusCell(page, 'Copper Wren', 'SearXNG');
  await page.keyboard.press('Shift+P');
  const dialog = page.getByRole('dialog');
  const previews = dialog.getByRole('list', {name: 'Previews'}).getByRole('listitem');
  await expect(previews).toHaveCount(8);
  await expect(previews.nth(2)).toContainText('site:copperwren.example stories');
  await dialog.getByRole('button', {name: 'Edit News page'}).click();
  await dialog.getByLabel('Query').fill('{{name}} {{Town}}');
  await expect(dialog.getByRole('alert')).toContainText('No column is called “Town”');
  await dialog.getByLabel('Query').fill('{{name}} {{City}} news');
  await expect(previews.nth(2)).toContainText('Copper Wren Bristol news');
  await expectAccessible(page, '[role=dialog]');

  await dialog.getByRole('button', {name: 'Make a copy'}).click();
  await dialog.getByLabel('Pack name').fill('Press');
  await dialog.getByLabel('Target column').fill('Press room');
  for (const _ of [1, 2]) await dialog.getByRole('button', {name: 'Move SearXNG up'}).click();
  await dialog.getByRole('button', {name: 'Save', exact: true}).click();
  await expect(page.getByRole('button', {name: 'Find Press'})).toBeVisible();
  await expect(await cell(page, 'Averlock', 'SearXNG')).toHaveText('Fire');
  await focusCell(page, 'Averlock', 'Site');
  await page.keyboard.press('f');
  await expect(await cell(page, 'Averlock', 'SearXNG')).toHaveText(/\d found/);
  await block(page).getByRole('button', {name: 'Accept'}).click();
  await expect(await cell(page, 'Averlock', 'Press room')).toHaveText('averlock.example/news');

  await choose(page, 'Edit this pack');
  await dialog.getByRole('button', {name: 'Delete'}).click();
  await expect(await cell(page, 'Averlock', 'Site')).toHaveText('Fire');
  await expect(page.getByRole('button', {name: 'Find News page'})).toBeVisible();
});

test('Tab reaches the raw reply, stale results take Shift, and Website mends a bad address', async ({team}) => {
  const {page} = await team.join('editor');
  const {keyboard} = page;
  await openSample(page);
  await (await cell(page, 'Averlock', 'Site')).getByRole('button').click();
  await expect(block(page).getByRole('listitem').first()).toContainText('/news');
  await keyboard.press('r');
  const clipped = await page
    .locator('.ag-header-cell-text')
    .evaluateAll(all => all.filter(text => text.scrollWidth > text.clientWidth).map(text => text.textContent));
  expect(clipped).toEqual([]);
  const summary = block(page).locator('summary').first();
  await expect(summary).toBeVisible();
  for (let presses = 0; presses < 20 && !(await summary.evaluate(own => own.matches(':focus'))); presses++)
    await keyboard.press('Tab');
  await keyboard.press('Enter');
  await expect(block(page).locator('pre').first()).toBeVisible();

  await typeInCell(page, 'Averlock', 'Website', 'vantorre.example');
  await expect(await cell(page, 'Averlock', 'Site')).toHaveText('Stale · fire');
  await focusCell(page, 'Averlock', 'Wikidata');
  await keyboard.press('a');
  await expect(page.getByRole('alert')).toContainText('old website');
  await expect(await cell(page, 'Averlock', 'News page')).toHaveText('—');
  await keyboard.press('Shift+A');
  await saved(page);
  await expect(await cell(page, 'Averlock', 'News page')).toHaveText('averlock.example/news');

  await choose(page, 'Website');
  await expect(page.getByRole('button', {name: 'Missing 3'})).toBeVisible();
  await focusCell(page, 'Oxbury', 'Wikidata');
  await keyboard.press('f');
  await expect(block(page).getByRole('listitem').first()).toContainText('oxburylane.example');
  await keyboard.press('a');
  await expect(page.getByRole('button', {name: 'Missing 2'})).toBeVisible();
  await saved(page);
});

test('Profile Builder fires a whole row, and its candidates are decided by keyboard', async ({team}) => {
  const {page} = await team.join('editor');
  const {keyboard} = page;
  await openSample(page);
  await choose(page, 'Profile Builder');
  await expect(page.getByRole('columnheader', {name: /^Mastodon/})).toBeVisible();
  await focusCell(page, 'Brackwater', 'Profiles');
  await keyboard.press('f');
  await expect(await cell(page, 'Brackwater', 'Profiles')).toHaveText('4 to review');
  const link = (name: string) => block(page).getByLabel(`${name} link`, {exact: true});
  await expect(link('LinkedIn')).toHaveValue(/linkedin.com\/company\/brackwaterhousing/);
  await expectAccessible(page, '.results');

  await keyboard.press('a');
  await expect(await cell(page, 'Brackwater', 'LinkedIn')).toHaveText('brackwaterhousing');
  await keyboard.press('v');
  await expect(link('Bluesky')).toBeFocused();
  await link('Bluesky').fill('bsky.app/profile/brackwater.example');
  await keyboard.press('Enter');
  await expect(await cell(page, 'Brackwater', 'Bluesky')).toHaveText('brackwater.example');
  await expect(await cell(page, 'Brackwater', 'Profiles')).toBeFocused();
  await keyboard.press('x');
  await expect(await cell(page, 'Brackwater', 'YouTube')).toHaveText('Discarded');
  await keyboard.press('k');
  await keyboard.press('n');
  await expect(link('Instagram')).toHaveAttribute('placeholder', 'Has no Instagram profile');

  await expect(block(page).getByRole('button', {name: 'Try Wikidata for 4 platforms, free'})).toBeVisible();
  await keyboard.press('f');
  await expect(block(page).getByRole('listitem', {name: 'Facebook'})).toContainText('Asked: Site, Wikidata');
  await saved(page);
});
