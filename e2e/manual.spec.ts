// Follows docs/start/tour.md, and takes those of the manual's pictures that no other spec takes.
import {execFile} from 'node:child_process';
import {readFileSync, writeFileSync} from 'node:fs';
import {promisify} from 'node:util';
import type {Page} from '@playwright/test';
import {sampleTable} from '../connectors/sample/organisations.ts';
import {shellBlocks} from '../docs/tools/pages.ts';
import {callAs} from './support/api.ts';
import {expect, type Team, test} from './support/fixtures.ts';
import {
  block,
  cell,
  chooseFile,
  downloaded,
  focusCell,
  focusOn,
  fromSheetMenu,
  openSameSheet,
  openSample,
  openSampleTable,
  openTab,
  row,
  saved,
  typeInCell,
} from './support/sheet.ts';

async function shoot(page: Page, name: string) {
  await expect(page.getByText(/^(Loading|Reading|Building|Comparing|Looking).*…/)).toHaveCount(0);
  await page.screenshot({path: test.info().outputPath(`${name}.png`), animations: 'disabled'});
}

async function joinAs(team: Team, role: 'owner' | 'editor') {
  const {page} = await team.join(role);
  await page.setViewportSize({width: 1280, height: 760});
  return page;
}

test('the tour fills the sample, shows the evidence, offers a spot-check and exports', async ({team}) => {
  const page = await joinAs(team, 'owner');
  const dialog = page.getByRole('dialog');
  await openSampleTable(page);
  await page.getByRole('button', {name: 'Fill columns…'}).click();
  await dialog.getByRole('button', {name: /^Try on 8 rows/}).click();
  const fill = dialog.getByRole('button', {name: /^Fill \d+ more rows/});
  await expect(fill).toBeEnabled({timeout: 90_000});
  await shoot(page, 'fill');
  await fill.click();
  const spotCheck = page.getByRole('button', {name: 'Spot-check 20'});
  await expect(spotCheck).toBeVisible({timeout: 120_000});
  await expect(page.getByText('Accepting the best suggestions')).toHaveCount(0);

  await page.locator('.ag-grid-viewport').evaluate(grid => grid.scrollTo({left: grid.scrollWidth}));
  await focusCell(page, 'Averlock', 'E-?mail');
  await page.keyboard.press('Enter');
  await expect(block(page).locator('mark')).toContainText('@averlock.example');
  await shoot(page, 'evidence');
  await page.keyboard.press('Escape');

  await expect(await cell(page, 'Pellinore', 'E-?mail')).toContainText('Blocked');
  await spotCheck.click();
  await expect(dialog.getByRole('button', {name: /^Right/})).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(dialog).toHaveCount(0);

  await page.getByRole('button', {name: 'Export'}).click();
  await expect(dialog).toContainText('CRM');
  await shoot(page, 'export');
  const file = await downloaded(page, () => dialog.getByRole('button', {name: 'Download'}).click());
  expect(file.length).toBeGreaterThan(2000);
});

test('an untidy list is imported, its duplicates are found, and two people work on it', async ({team}) => {
  const page = await joinAs(team, 'owner');
  const {columns, rows} = sampleTable();
  const again = [
    ['The Averlock Foundation', 'https://www.averlock.example/', '', 'GB', 'Grants'],
    ['Copper Wren Ltd', '', 'Bristol', '', ''],
  ];
  const lines = [columns, ...rows.slice(0, 12), ...again].map(cells => cells.map(text => `"${text}"`).join(','));
  await chooseFile(page, 'Funders.csv', ['Funders in our CRM', '', ...lines].join('\n'));
  const start = page.getByRole('button', {name: 'Import 14 records'});
  await expect(start).toBeEnabled();
  await shoot(page, 'import');
  await start.click();
  await page.getByRole('dialog', {name: 'Fill columns'}).getByRole('button', {name: 'Close'}).click();

  await page.locator('.view-button').click();
  await page.getByRole('menuitem', {name: 'Find duplicates…'}).click();
  await expect(page.getByRole('dialog')).toContainText('to look at');
  await shoot(page, 'duplicates');
  await page.keyboard.press('Escape');

  await typeInCell(page, 'Brackwater', 'City', 'Kingston upon Hull');
  await saved(page);
  await focusCell(page, 'Brackwater', 'City');
  await page.keyboard.press('Alt+Enter');
  await expect(page.getByRole('complementary')).toContainText('Kingston upon Hull');
  await shoot(page, 'history');
  await page.keyboard.press('Escape');

  await fromSheetMenu(page, 'Versions');
  await expect(page.getByRole('table', {name: 'Changed cells'})).toContainText('Kingston upon Hull');
  await shoot(page, 'versions');
  await openTab(page, 'Table');

  const colleague = await joinAs(team, 'editor');
  await openSameSheet(colleague, page);
  await focusCell(colleague, 'Marrowgate', 'City');
  await colleague.keyboard.press('Shift+F2');
  await colleague.getByLabel('Your comment').fill('@Owner have they moved? Their site gives another town.');
  await colleague.keyboard.press('Enter');
  await focusCell(page, 'Marrowgate', 'Website');
  await page.keyboard.press('Shift+F2');
  await expect(page.getByRole('complementary', {name: 'Record'})).toContainText('have they moved?');
  await shoot(page, 'team');
});

test('one row is searched, its request is read, and the search is scaled up', async ({team}) => {
  const page = await joinAs(team, 'owner');
  await openSample(page);
  await focusCell(page, 'Averlock', 'Site');
  await page.keyboard.press('f');
  await expect(block(page).getByRole('button', {name: 'Accept', exact: true})).toBeVisible();
  await page.keyboard.press('r');
  await expect(block(page)).toContainText('GET');
  await shoot(page, 'receipt');
  await block(page).getByRole('button', {name: 'Accept', exact: true}).click();
  await saved(page);
  await page
    .locator('.toolbar')
    .getByRole('button', {name: /Fire on /})
    .click();
  await expect(page.getByRole('dialog')).toContainText('Already filled: 1');
  await shoot(page, 'bulk-fire');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await page.keyboard.press('Control+j');
  const chat = page.getByRole('complementary', {name: 'Chat'});
  await chat.getByLabel('Message', {exact: true}).fill('/fire-all 0');
  await page.keyboard.press('Enter');
  await expect(chat.getByRole('button', {name: 'Confirm'})).toBeVisible();
  await shoot(page, 'chat');
  await page.keyboard.press('Control+j');

  await focusOn(page, 'entity-pulse');
  await focusCell(page, 'Brackwater', 'Media mentions');
  await page.keyboard.press('f');
  await expect(await cell(page, 'Brackwater', 'Media mentions')).toContainText(/^\d+ pending/, {timeout: 60_000});
  await expect(block(page).getByRole('button', {name: 'Discard'}).first()).toBeVisible();
  await expect(page.getByText(/^(Fetching…|Firing, )/)).toHaveCount(0);
  await shoot(page, 'stories');

  await openTab(page, 'Review');
  await expect(page.getByRole('article', {name: 'Reader'})).toContainText('Brackwater');
  await expect(page.getByText('Fetching…')).toHaveCount(0);
  await shoot(page, 'review');
  await openTab(page, 'Table');

  await fromSheetMenu(page, 'Write a prompt');
  await page.getByLabel('Prompt name').fill('Who it serves');
  await page.getByLabel('Template').fill('In one sentence, whom does {{Name}} of {{City}} serve?\n\n{{site text}}\n');
  await page.getByLabel('Column 1', {exact: true}).fill('Serves');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByLabel('Versions of this prompt')).toContainText('Version 1');
  await shoot(page, 'prompt');
});

test('the sample answer becomes a pool of checked sources', async ({team}) => {
  const page = await joinAs(team, 'owner');
  await page.getByRole('button', {name: 'New source pool'}).click();
  await page.getByRole('button', {name: 'Use a sample answer'}).click();
  await page.getByRole('button', {name: 'Import and check'}).click();
  for (const verdict of ['Verified', 'Dead', 'Title swapped']) await expect(row(page, verdict).first()).toBeVisible();
  await expect(row(page, /Checking|Queued/)).toHaveCount(0, {timeout: 60_000});
  await shoot(page, 'sources');
});

test('the API’s example runs as it is written', async ({team}) => {
  const {page} = await team.join('owner');
  const {token} = await callAs(page, 'token.create', {name: 'Example', role: 'editor'});
  const list = test.info().outputPath('list.csv');
  writeFileSync(list, 'Name,Website\nAverlock Foundation,averlock.example\n');
  const [example = ''] = shellBlocks('docs/reference/api.md');
  const env = {...process.env, WINNOW_TOKEN: token, no_proxy: '*'};
  const {stdout} = await promisify(execFile)('bash', ['-ec', example], {cwd: test.info().outputDir, env});
  expect(JSON.parse(stdout).result).toHaveProperty('fireId');
  expect(readFileSync(test.info().outputPath('out.csv'), 'utf8')).toContain('"Averlock Foundation"');
});
