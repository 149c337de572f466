import type {Page} from '@playwright/test';
import type postgres from 'postgres';
import {refreshStates} from '../server/enrich/fires/cell-status.ts';
import {type Planted, plant} from '../server/review/queue/testing/plant.ts';
import {acceptBest} from '../zero-schema/enrich/batches/verbs.ts';
import {attachBundle} from '../zero-schema/enrich/packs/verbs.ts';
import {builtInPack} from '../zero-schema/packs.ts';
import {expectAccessible} from './support/accessibility.ts';
import {callAs} from './support/api.ts';
import {expect, type Team, test} from './support/fixtures.ts';
import {block, cell, focusCell, focusOn, importTable, openSampleTable, openTab, saved} from './support/sheet.ts';

const NAMES = ['Alder Fund', 'Birch Trust', 'Cedar Relief', 'Damson Society', 'Elm Endowment', 'Fir Foundation'];
const hostOf = (name: string) => `${name.split(' ')[0]?.toLowerCase()}.example`;
const LIST = ['Account,Name,Website', ...NAMES.map((name, n) => `0041${n},${name},${hostOf(name)}`)].join('\n');

async function shoot(page: Page, name: string) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({colorScheme});
    await page.screenshot({path: test.info().outputPath(`${name}-${colorScheme}.png`)});
  }
}

/** Plants items as if they had been found for the record's present website. */
async function find(sql: postgres.Sql, recordId: string, items: Planted[], packKey: string) {
  await plant(sql, recordId, items, packKey);
  await sql`
    update runs set website = 'https://' || (r.cells->>s.website_column_id) from records r join sheets s on s.id = r.sheet_id
    where r.id = ${recordId} and record_id = r.id and pack_key = ${packKey}`;
  await refreshStates(sql, builtInPack(packKey), [recordId]);
}

/** A list with suggestions for every e-mail address, two of them for the first, and for every description. */
async function openList(team: Team, sql: postgres.Sql) {
  const {page} = await team.join('owner');
  await page.setViewportSize({width: 1280, height: 760});
  await importTable(page, LIST);
  const sheetId = new URL(page.url()).pathname.split('/')[2];
  for (const bundleKey of ['description', 'email']) await callAs(page, attachBundle.name, {sheetId, bundleKey});
  const ids = (await sql`select id from records where sheet_id = ${sheetId} order by position`).map(({id}) => id);
  for (const [n, name] of NAMES.entries()) {
    const said = (value: string, quote: string, confidence: number) => {
      return {
        title: 'Contact',
        url: `https://${hostOf(name)}/contact`,
        value,
        quote,
        confidence,
        reasons: ['On the contact page'],
      };
    };
    const emails = ['grants', ...(n === 0 ? ['press'] : [])].map(box => `${box}@${hostOf(name)}`);
    await find(
      sql,
      ids[n],
      emails.map((email, place) => said(email, `Write to ${email} about an application`, 90 - 30 * place)),
      'email',
    );
    const about = `${name} gives small grants to rural libraries, wetland projects and youth orchestras, and has done so in twelve towns since 1921.`;
    await find(sql, ids[n], [said(about, about, 85)], 'description');
  }
  await expect(await cell(page, 'Fir Foundation', 'Description')).toContainText('?');
  return {page, sheetId, ids};
}

test('suggestions are decided in their cells and from their evidence, and typing still edits', async ({team, sql}) => {
  const {page} = await openList(team, sql);
  const {keyboard} = page;
  const email = (name: string) => cell(page, name, 'E-mail');
  await expect(page.locator('.ag-header-cell').filter({hasText: 'Account'})).toBeVisible();
  await expect(await email('Alder')).toHaveText('?grants@alder.example');

  await (await email('Fir')).hover();
  await shoot(page, 'suggestions');
  await (await email('Fir')).getByRole('button', {name: 'Accept'}).click();
  await expect(await email('Fir')).toHaveText('grants@fir.example');
  await (await email('Elm')).hover();
  await (await email('Elm')).getByRole('button', {name: 'Discard'}).click();
  await expect(await email('Elm')).toHaveText('Discarded');

  await (await email('Damson')).click({position: {x: 60, y: 4}});
  await keyboard.type('ask@damson.example');
  await keyboard.press('Enter');
  await expect(await email('Damson')).toHaveText('ask@damson.example');

  await (await email('Alder')).click({position: {x: 60, y: 4}});
  await keyboard.press('Enter');
  const selected = block(page).locator('[aria-current=true]');
  await expect(block(page)).toContainText('Write to grants@alder.example about an application');
  await expect(page.locator('.screen')).not.toContainText(/\b(candidate|connector|fire|receipt|pack)/i, {
    useInnerText: true,
  });
  await shoot(page, 'evidence');
  await expectAccessible(page);
  await keyboard.press('x');
  await expect(selected).toContainText('press@alder.example');
  await expect(await email('Alder')).toHaveText('?press@alder.example');
  await keyboard.press('a');
  await expect(selected).toContainText('grants@birch.example');
  await keyboard.press('x');
  await expect(selected).toContainText('grants@cedar.example');
  await keyboard.press('a');
  await expect(selected, 'a finished column leads on to the next').toContainText('Alder Fund gives small grants');
  await expect(block(page).getByRole('tabpanel').locator('strong')).toContainText('in twelve towns since 1921.');
  await keyboard.press('Escape');
  await expect(await email('Alder')).toHaveText('press@alder.example');
  await expect(page.locator('.ag-header-cell').filter({hasText: 'E-mail'})).toContainText('4 / 6');
  await saved(page);
});

test('a column unfolds its connectors, a status previews its request, and one key turns to the focus view', async ({
  team,
}) => {
  const {page} = await team.join('editor');
  await page.setViewportSize({width: 1280, height: 760});
  await openSampleTable(page);
  const headers = page.locator('.ag-header-cell');
  await focusCell(page, 'Averlock', 'Name');
  await page.keyboard.press('End');
  await page.getByRole('button', {name: 'Unfold News page'}).click();
  const chip = (await cell(page, 'Averlock', 'Site')).getByRole('button');
  await expect(headers.filter({hasText: 'SerpApi'})).toHaveCount(0);

  await chip.hover();
  await expect(page.getByRole('tooltip')).toContainText('GET https://averlock.example/');
  await shoot(page, 'tip');
  await chip.click({button: 'right'});
  await expect(block(page).getByRole('tabpanel', {name: 'Request'})).toContainText('GET https://averlock.example/');
  await expect(block(page)).toContainText('2 connectors need setup');
  await chip.click();
  await expect(await cell(page, 'Averlock', 'News page')).toHaveText(/^\?averlock.example\/news/);
  await expect(block(page).getByRole('button', {name: 'Accept'})).toBeVisible();
  await shoot(page, 'unfolded');

  await page.keyboard.press('z');
  await expect(page).toHaveURL(/pack=news-page/);
  await expect(headers.filter({hasText: 'SerpApi'})).toHaveCount(1);
  await shoot(page, 'focus');
  await page.keyboard.press('z');
  await expect(page.getByRole('button', {name: 'Only this column'})).toBeVisible();
});

test('what a rule accepted is marked, filtered, spot-checked and taken back', async ({team, sql}) => {
  const {page, sheetId} = await openList(team, sql);
  await callAs(page, acceptBest.name, {sheetId, bundleKey: 'email', least: 80, filter: []});
  const marks = page.getByRole('img', {name: /^Accepted by rule/});
  await expect(marks).toHaveCount(6);
  await (await cell(page, 'Birch', 'E-mail')).click({position: {x: 4, y: 4}});
  await page.getByRole('button', {name: 'By rule 6'}).click();
  await shoot(page, 'by-rule');

  await page.getByRole('button', {name: 'Spot-check 6'}).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('about an application');
  await shoot(page, 'spot-check');
  for (const [place, key] of [...'aaaxjj'].entries()) {
    await expect(dialog).toContainText(`${place + 1} of 6`);
    await page.keyboard.press(key);
  }
  await expect(dialog).toContainText('3 of 4 were right');
  await expect(dialog).toContainText('2 values are still unchecked');
  await shoot(page, 'report');
  await dialog.getByRole('button', {name: 'Take back 2 values'}).click();
  await page.getByRole('button', {name: 'All 6'}).click();
  await expect(marks).toHaveCount(0);
  await expect(page.locator('.ag-header-cell').filter({hasText: 'E-mail'})).toContainText('3 / 6');
});

test('review goes through one organisation’s values and stories together, or through one column', async ({
  team,
  sql,
}) => {
  const {page, ids} = await openList(team, sql);
  const title = 'Alder Fund opens its spring round for wetland projects in twelve towns';
  await find(sql, ids[0], [{title}], 'media-mentions');
  await openTab(page, 'Review');
  const reader = page.getByRole('article', {name: 'Reader'});
  await expect(reader).toContainText('has done so in twelve towns since 1921.');
  await page.keyboard.press('a');
  await expect(reader).toContainText('Write to grants@alder.example');
  await shoot(page, 'review');
  await expectAccessible(page);
  await page.keyboard.press('a');
  await expect(reader, 'the other address is no longer needed').toContainText(title);
  await page.keyboard.press('j');
  await expect(reader).toContainText('Birch Trust gives small grants');

  await page.getByRole('button', {name: 'By column'}).click();
  await page.getByRole('menuitem', {name: 'E-mail'}).click();
  await expect(page.getByRole('list', {name: 'Queue'}).getByRole('listitem')).toHaveCount(5);

  await openTab(page, 'Table');
  await focusOn(page, 'entity-pulse');
  await page.getByRole('button', {name: /^1 pending/}).click();
  const words = block(page).locator('[aria-current=true] strong');
  await expect(words).toHaveText(title);
  await shoot(page, 'story');
  expect(await words.evaluate(element => element.scrollWidth - element.clientWidth), 'the title is whole').toBe(0);
});

test('a colleague who is named in a comment is told, and led to it', async ({team}) => {
  const [{page}, {page: other}] = [await team.join('owner'), await team.join('editor', 'Grants Desk')];
  await importTable(page, LIST);
  await page.getByRole('button', {name: 'Row 2'}).click({button: 'right'});
  await page.getByRole('menuitem', {name: /^Comments/}).click();
  await page.getByLabel('Your comment').pressSequentially('Over to @gr');
  await page.keyboard.press('Tab');
  await page.keyboard.type('today');
  await expect(page.getByText('Tells Grants Desk')).toBeVisible();
  await page.keyboard.press('Enter');
  const notice = other.getByRole('status').filter({hasText: 'Owner mentioned you on Birch Trust'});
  await notice.getByRole('link', {name: 'Open'}).click();
  await expect(other.locator('.comment')).toContainText('Over to @Grants Desk today');
});
