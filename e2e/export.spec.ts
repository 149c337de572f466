import {readTable} from '../server/sheets/tables/read-table.ts';
import {seriousProblems} from './support/accessibility.ts';
import {expect, test} from './support/fixtures.ts';
import {downloaded, importCsv, typeInCell} from './support/sheet.ts';

test('the file matches the screen, and a saved export hands back only the changed cells', async ({team}) => {
  const {page} = await team.join('editor');
  await importCsv(
    page,
    'Ref,Name,City,Phone,Website\n071,Alder Trust,York,+49 30 1,alder.example\n72,Birch Fund,Hull,,birch.example\n',
  );
  await page.keyboard.press('Shift+E');
  const dialog = page.getByRole('dialog');
  const download = async () =>
    readTable(await downloaded(page, () => dialog.getByRole('button', {name: 'Download'}).click()));
  for (const [header, entry] of [
    ['City', 'Hide'],
    ['Phone', 'Pin to the left'],
    ['Name', 'Sort descending'],
  ]) {
    await page.getByRole('columnheader', {name: new RegExp(`^${header}`)}).click({button: 'right'});
    await page.getByRole('menuitem', {name: entry}).click();
  }

  await page.getByRole('button', {name: 'Export'}).click();
  await dialog.getByLabel('Somewhere else').check();
  await expect(dialog.getByRole('status')).toContainText('2 records. An apostrophe goes into 1 cell.');
  await dialog.getByLabel('A spreadsheet').check();
  await dialog.getByLabel('Name to save under').fill('CRM');
  await dialog.getByRole('button', {name: 'Save export'}).click();
  await expect(dialog.getByRole('button', {name: 'Delete'})).toBeVisible();
  expect(await download()).toMatchObject({
    format: 'xlsx',
    columns: ['Phone', 'Ref', 'Name', 'Website', 'News page'],
    rows: [
      ['', '72', 'Birch Fund', 'birch.example', ''],
      ['+49 30 1', '071', 'Alder Trust', 'alder.example', ''],
    ],
  });

  await typeInCell(page, 'Alder', 'Phone', '+49 30 2');
  await page.getByRole('button', {name: 'Export'}).click();
  await dialog.getByRole('combobox', {name: 'Saved export'}).selectOption('CRM');
  await dialog.getByLabel('A CRM').check();
  await dialog.getByRole('combobox', {name: 'Write'}).selectOption('cells');
  await expect(dialog.getByRole('row', {name: /Alder/})).toHaveText('Alder TrustPhone+49 30 1+49 30 2');
  expect(await seriousProblems(page)).toEqual([]);
  await page.screenshot({path: test.info().outputPath('export-changes.png')});
  expect((await download()).rows).toEqual([['+49 30 2', '071', '', '', '']]);
});
