import {readTable} from '../server/sheets/tables/read-table.ts';
import {expect, test} from './support/fixtures.ts';
import {cell, chooseFile, downloaded, importCsv, row, typeInCell} from './support/sheet.ts';

test('a saved export writes what changed, and a file comes back in by its key', async ({team}) => {
  const {page} = await team.join('editor');
  await importCsv(page, 'Ref,Name,Website\n071,Alder Trust,alder.example\n71,Birch Fund,birch.example\n');
  const dialog = page.getByRole('dialog');
  const download = async () =>
    readTable(await downloaded(page, () => dialog.getByRole('button', {name: 'Download'}).click()));

  await page.getByRole('button', {name: 'Export'}).click();
  await dialog.getByLabel('Header for Name').fill('Account');
  await dialog.getByLabel('Name to save under').fill('CRM');
  await dialog.getByRole('button', {name: 'Save export'}).click();
  await expect(dialog.getByRole('button', {name: 'Delete'})).toBeVisible();
  expect(await download()).toMatchObject({
    format: 'xlsx',
    columns: ['Ref', 'Account', 'Website', 'News page'],
    rows: {length: 2},
  });

  await typeInCell(page, 'Birch', 'Website', 'typed.example');
  await page.getByRole('button', {name: 'Export'}).click();
  await dialog.getByRole('combobox', {name: 'Saved export'}).selectOption('CRM');
  await dialog.getByRole('combobox', {name: 'Write'}).selectOption('rows');
  expect((await download()).rows).toEqual([['71', 'Birch Fund', 'typed.example', '']]);

  await page.keyboard.press('Control+i');
  await chooseFile(
    page,
    'Again.csv',
    'Ref;Name;Website\n071;Alder Foundation;\n71;Birch Fund;other.example\n8;Cedar;cedar.example\n',
  );
  for (const name of ['New 1', 'Changed 1', 'Missing 0', 'Conflicts 1'])
    await dialog.getByRole('button', {name}).click();
  await expect(dialog.getByRole('row', {name: /^Birch Fund 71/})).toContainText(/typed.example.*other.example/);
  await dialog.getByRole('button', {name: 'Update the sheet'}).click();
  await expect(await cell(page, 'Alder Foundation', 'Website')).toHaveText('alder.example');
  await expect(await cell(page, 'Birch', 'Website')).toHaveText('typed.example');
  await expect(row(page, 'Cedar')).toBeVisible();
});
