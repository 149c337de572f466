import type {Page} from '@playwright/test';
import {expectAccessible} from './support/accessibility.ts';
import {expect, test} from './support/fixtures.ts';
import {cell, focusCell, fromSheetMenu, importTable, row, saved} from './support/sheet.ts';

const LIST = `Name,Place,Theme,Income
ALDER  TRUST,"Leeds, UK",Arts and Culture,1.200
Birch Fund,"York, UK",arts & culture,950
cedar society,"Lyon, France",Education,12.500
Damson Aid,"Bath, UK",Eductaion,1.250.000
Elder Club,"Bonn, Germany",Education,80
`;

const shot = (page: Page, name: string) => page.screenshot({path: test.info().outputPath(`${name}.png`)});

async function fromHeader(page: Page, header: string, entry: string) {
  await page.locator('.ag-header-cell').filter({hasText: header}).first().click({button: 'right'});
  if (entry.startsWith('Read as')) await shot(page, 'menu');
  await page.getByRole('menuitem', {name: entry}).click();
}

test('a list is read as amounts, cleaned with previews, and undone', async ({team}) => {
  const {page} = await team.join('editor');
  await importTable(page, LIST);
  const dialog = page.getByRole('dialog');
  async function apply(cells: string, name: string) {
    const button = dialog.getByRole('button', {name: `Change ${cells}`});
    await expect(button).toBeEnabled();
    await shot(page, name);
    await expectAccessible(page, '.dialog');
    await button.click();
    await expect(dialog).toHaveCount(0);
  }
  async function openTool(header: string, tool: string) {
    await fromHeader(page, header, 'Clean, split or join');
    await dialog.getByRole('button', {name: tool}).click();
  }
  const top = async (text: string) => (await row(page, text).boundingBox())?.y ?? 0;

  await fromHeader(page, 'Income', 'Sort ascending');
  await expect.poll(async () => (await top('Elder')) < (await top('ALDER'))).toBe(true);
  await fromHeader(page, 'Income', 'Read as numbers like 1.234,5');
  await shot(page, 'notation');
  await dialog.getByLabel('As numbers like 1,234.5').check();
  await dialog.getByRole('button', {name: 'Save'}).click();
  await expect.poll(async () => (await top('ALDER')) < (await top('Elder'))).toBe(true);

  await openTool('Name', 'Trim and change case');
  await dialog.getByRole('combobox', {name: 'Case'}).selectOption('Title Case');
  await apply('2 cells', 'tidy');
  await expect(await cell(page, 'Leeds', 'Name')).toHaveText('Alder Trust');

  await openTool('Theme', 'Group near-equal values');
  await dialog.getByRole('combobox', {name: 'Values that differ in'}).selectOption('spelling');
  await expect(dialog.getByText('2 groups')).toBeVisible();
  await dialog.getByRole('button', {name: 'Tick all'}).click();
  await apply('2 cells', 'groups');
  await expect(await cell(page, 'Damson', 'Theme')).toHaveText('Education');

  await openTool('Place', 'Split a column');
  await dialog.getByLabel('New column 1').fill('Town');
  await dialog.getByLabel('New column 2').fill('Land');
  await apply('10 cells', 'split');
  await expect(page.getByRole('columnheader', {name: 'Land'})).toBeVisible();
  await expect(await cell(page, 'Cedar', 'Land')).toHaveText('France');

  await openTool('Name', 'Join columns');
  await dialog.getByRole('combobox', {name: 'Followed by'}).selectOption('Town');
  await apply('5 cells', 'join');
  await expect(row(page, 'Birch Fund, York')).toBeVisible();
  await fromSheetMenu(page, 'Undo');
  await expect(row(page, 'Birch Fund, York')).toHaveCount(0);

  await page.getByLabel('Search the records').fill('arts');
  await expect(row(page, 'Damson')).toHaveCount(0);
  await focusCell(page, 'Birch', 'Land');
  await page.keyboard.press('Control+h');
  await dialog.getByLabel('Find', {exact: true}).fill('uk');
  await dialog.getByLabel('Replace with').fill('England');
  await expect(dialog).toContainText('2 of the 2 filtered rows');
  await apply('2 cells', 'replace');
  await page.getByLabel('Search the records').fill('');
  await expect(await cell(page, 'Birch', 'Land')).toHaveText('England');
  await expect(await cell(page, 'Damson', 'Land')).toHaveText('UK');
});

test('an owner erases an archived record, and then the sheet', async ({team, sql}) => {
  const {page} = await team.join('owner');
  await importTable(page, LIST);
  const dialog = page.getByRole('dialog');
  await (await cell(page, 'Birch', 'Name')).click({button: 'right'});
  await page.getByRole('menuitem', {name: /^Archive/}).click();
  await expect(row(page, 'Birch')).toHaveCount(0);
  await saved(page);
  await fromSheetMenu(page, 'Archived records');
  await page.getByRole('button', {name: 'Erase Birch Fund'}).click();
  await expect(dialog).toContainText('Backups still hold the data');
  await shot(page, 'erase-record');
  await dialog.getByRole('button', {name: 'Erase for good'}).click();
  await expect(page.getByText('Erased 1 record for good.').first()).toBeVisible();
  await page.getByRole('tab', {name: 'Activity'}).click();
  const history = page.getByRole('complementary', {name: 'History'});
  await expect(history).toContainText('erased 1 record for good');
  await expect(history).not.toContainText('Birch');
  await shot(page, 'activity');

  await fromSheetMenu(page, 'Archive sheet');
  await expect(page.getByText('This sheet is archived. You can')).toBeVisible();
  await saved(page);
  await fromSheetMenu(page, 'Erase sheet for good');
  await shot(page, 'erase-sheet');
  await dialog.getByRole('button', {name: 'Erase for good'}).click();
  await expect(page).toHaveURL(/\/$/);
  expect(await sql`select from records where workspace_id = ${team.workspaceId}`).toHaveLength(0);
});
