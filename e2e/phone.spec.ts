import type {Page} from '@playwright/test';
import type postgres from 'postgres';
import {refreshStates} from '../server/enrich/fires/cell-status.ts';
import {plant} from '../server/review/queue/testing/plant.ts';
import {attachBundle} from '../zero-schema/enrich/packs/verbs.ts';
import {builtInPack} from '../zero-schema/packs.ts';
import {seriousProblems} from './support/accessibility.ts';
import {callAs} from './support/api.ts';
import {expect, test} from './support/fixtures.ts';
import {block, cell, chooseFile, fromSheetMenu, saved} from './support/sheet.ts';
import {inHand, update} from './support/whats-new.ts';

test.use({viewport: {width: 390, height: 780}, hasTouch: true});

const NAMES = ['Alder Fund for Rural Libraries', 'Birch Trust', 'Cedar Relief', 'Damson Society'];
const hostOf = (name: string) => `${name.split(' ')[0]?.toLowerCase()}.example`;
const LIST = ['Name,Website', ...NAMES.map(name => `${name},${hostOf(name)}`)].join('\n');
const STORY = 'Birch Trust opens its spring round for wetland projects in twelve towns';

/** Runs in the page: what sticks out of the screen or a dialog, and which parts of a bar lie on one another. */
function layoutFaults(): string[] {
  const named = (element: Element) => `${element.className} “${element.textContent?.slice(0, 30)}”`;
  const shown = (selector: string, within: ParentNode = document) =>
    [...within.querySelectorAll(selector)].filter(element => element.getBoundingClientRect().width > 1);
  const frames = shown(
    'html, .bar, .page, .dialog, .beside, .block, .queue, .reader, .updates, .update, .review-line, .card:has(> .stacks)',
  );
  const faults = frames.filter(frame => frame.scrollWidth > frame.clientWidth + 1).map(at => `${named(at)} overflows`);
  for (const bar of shown('.bar, .review-line')) {
    const parts = shown('a, button:not(.review-words), input, h1, .chip', bar);
    for (const [place, one] of parts.entries()) {
      for (const other of parts.slice(place + 1).filter(part => !one.contains(part))) {
        const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 2 && down > 2) faults.push(`${named(one)} overlaps ${named(other)}`);
      }
    }
  }
  return faults;
}

async function inspect(page: Page, name: string, {axe = false} = {}) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({colorScheme});
    await page.screenshot({path: test.info().outputPath(`${name}-${colorScheme}.png`)});
    if (axe) expect.soft(await seriousProblems(page), `${name}, ${colorScheme}`).toEqual([]);
  }
  expect.soft(await page.evaluate(layoutFaults), name).toEqual([]);
}

async function suggest(page: Page, sql: postgres.Sql) {
  const sheetId = new URL(page.url()).pathname.split('/')[2];
  await callAs(page, attachBundle.name, {sheetId, bundleKey: 'email'});
  const ids = (await sql`select id from records where sheet_id = ${sheetId} order by position`).map(({id}) => id);
  for (const [n, host] of NAMES.map(hostOf).entries()) {
    const value = `grants@${host}`;
    const found = {title: 'Contact', url: `https://${host}/contact`, value, quote: `Write to ${value} to apply`};
    await plant(sql, ids[n], [found], 'email');
  }
  const excerpt = 'Groups in twelve towns can ask for small grants until the end of March.';
  await plant(sql, ids[1], [{title: STORY, excerpt}, {title: 'Birch Trust names a new chair'}]);
  await sql`
    update runs set website = 'https://' || (r.cells->>s.website_column_id) from records r join sheets s on s.id = r.sheet_id
    where s.id = ${sheetId} and record_id = r.id`;
  for (const key of ['email', 'media-mentions']) await refreshStates(sql, builtInPack(key), ids);
  return ids;
}

test('on a phone, a list is imported, read, triaged by tapping and exported', async ({team, sql}) => {
  const {page} = await team.join('owner');
  const button = (name: string | RegExp) => page.getByRole('button', {name, exact: true});
  const tab = (name: string) => page.getByRole('navigation', {name: 'Sheet'}).getByRole('link', {name});
  const dialog = page.getByRole('dialog');
  const close = () => dialog.getByRole('button', {name: 'Close', exact: true}).tap();

  await chooseFile(page, 'Funders of the north-east.csv', LIST);
  await expect(button('Import 4 records')).toBeEnabled();
  await inspect(page, 'import');
  await button('Import 4 records').tap();
  await expect(page.getByRole('dialog', {name: 'Fill columns'})).toContainText('E-mail');
  await inspect(page, 'fill');
  await close();
  await saved(page);
  const ids = await suggest(page, sql);

  await button('Export').tap();
  await expect(dialog.getByRole('radio').first()).toBeVisible();
  await inspect(page, 'export');
  await close();

  await page.mouse.move(280, 400);
  await page.mouse.wheel(2000, 0);
  await expect(page.locator('.ag-header-cell').filter({hasText: 'E-mail'})).toBeVisible();
  const email = (name: string) => cell(page, name, 'E-mail');
  await expect(await email('Damson')).toContainText('grants@damson.example');
  await inspect(page, 'table', {axe: true});
  const header = await page.getByRole('banner').boundingBox();
  expect.soft(header?.height, 'the header has two lines').toBeLessThan(100);
  await (await email('Damson')).getByRole('button', {name: 'Accept'}).tap();
  await expect(await email('Damson')).toHaveText('grants@damson.example');

  await (await email('Alder')).getByRole('button', {name: 'show its evidence'}).tap();
  await expect(block(page).getByText('to apply').first()).toBeInViewport();
  await inspect(page, 'open-row');
  await block(page).getByRole('button', {name: 'Accept', exact: true}).tap();
  await expect(await email('Alder')).toHaveText('grants@alder.example');
  await saved(page);

  await tab('Review').tap();
  const reader = page.getByRole('article', {name: 'Reader'});
  await expect(reader).toContainText('grants@birch.example');
  const queue = await page.locator('.review-list').boundingBox();
  expect.soft(queue?.height, 'the queue shows three lines').toBeGreaterThanOrEqual(3 * 52);
  await expect(page.getByRole('heading', {name: 'Review queue'})).toBeAttached();
  await inspect(page, 'review', {axe: true});
  await page.getByRole('group', {name: 'Decide'}).getByRole('button', {name: 'Accept', exact: true}).tap();
  await expect(reader).toContainText('Birch Trust');
  await inspect(page, 'review-story');

  await tab('What’s new').tap();
  await button(/^Everything/).tap();
  await update(page, STORY).tap({position: {x: 4, y: 4}});
  await inspect(page, 'whats-new', {axe: true});
  await inHand(page).getByRole('button', {name: 'Accept'}).tap();
  await expect(update(page, STORY)).toContainText('Kept');
  await saved(page);
  await button('Make a digest').tap();
  await expect(page.getByRole('heading', {name: 'A new digest'})).toBeVisible();
  await inspect(page, 'digest');
  await tab('What’s new').tap();
  await button(/^Everything/).tap();
  await update(page, STORY).tap({position: {x: 4, y: 4}});

  await page.getByRole('link', {name: 'Full page'}).tap();
  await expect(page.locator('.organisation-page')).toContainText(STORY);
  await inspect(page, 'organisation');
  await button('Dossier…').tap();
  await expect(dialog).toBeVisible();
  await inspect(page, 'dossier');
  await close();

  await page.goto(`${page.url().split('/organisation')[0]}?record=${ids[1]}`);
  await expect(page.getByRole('complementary', {name: 'Record'})).toContainText(STORY);
  await inspect(page, 'panel');
  await button('Close the panel').tap();
  await page.goto(`${page.url().split('?')[0]}?pack=entity-pulse`);
  await button('Row 2').tap();
  await block(page).getByRole('tab', {name: 'Media mentions'}).tap();
  await expect(block(page)).toContainText('names a new chair');
  await block(page).locator('.review-line[aria-current=true]').scrollIntoViewIfNeeded();
  await inspect(page, 'stories');
  const stories = await block(page).locator('.review-list').boundingBox();
  expect.soft(stories?.height, 'an open row shows three stories').toBeGreaterThanOrEqual(3 * 52);

  await fromSheetMenu(page, 'Versions');
  const changed = page.getByRole('table', {name: 'Changed cells'}).getByText('grants@damson.example');
  expect.soft((await changed.boundingBox())?.height, 'a changed value takes one line').toBeLessThan(24);
  await inspect(page, 'versions');
  await tab('Workflow').tap();
  await button('Approve this plan').waitFor();
  await inspect(page, 'workflow');

  await page.getByRole('link', {name: 'Winnow', exact: true}).tap();
  await expect(page.getByRole('link', {name: 'Funders of the north-east'})).toBeVisible();
  await inspect(page, 'home', {axe: true});

  await page.goto('/members');
  await expect(page.getByRole('row', {name: /Owner/})).toBeVisible();
  await inspect(page, 'members');
  await page.goto('/registers');
  await expect(page.getByText(/^It needs a column of IDs/)).toBeInViewport({ratio: 1});
  await inspect(page, 'registers');

  await page.goto('/');
  await button('New source pool').tap();
  await button('Use a sample answer').tap();
  await button('Import and check').tap();
  await page.getByRole('navigation', {name: 'Source pool'}).getByRole('link', {name: 'Sections'}).tap();
  const title = await page.locator('.ranked .clip').last().boundingBox();
  expect.soft(title?.width, 'a source’s title has a line to itself').toBeGreaterThan(240);
  await inspect(page, 'sections');
});
