import type {Page} from '@playwright/test';
import {expect, test} from './support/fixtures.ts';
import {chooseFile, row, sheetReady} from './support/sheet.ts';

const list = (ending: string) =>
  `Name,Website\n${Array.from({length: 1500}, (_, n) => `Heron Fund ${n + 1},fund${n + 1}.example\n`).join('')}${ending}`;
const UNCLOSED = '"Late,late.example\nLater,later.example\n';

/** Presses Import while the preview of the whole file is still on its way. */
async function importEarly(page: Page, csv: string) {
  await page.route('**/upload.preview', route => (route.request().postDataJSON().early ? route.continue() : undefined));
  await chooseFile(page, 'Long.csv', csv);
  await expect(page.getByLabel('First rows')).toContainText('Heron Fund 8');
  await expect(page.getByRole('dialog')).toContainText('Reading the rest of the file');
  await page.getByRole('button', {name: 'Import', exact: true}).click();
}

test('a long file is imported from its first preview, and a warning from its end still arrives', async ({team}) => {
  const {page} = await team.join('editor');
  await importEarly(page, list('Late,late.example,extra\n'));
  await expect(row(page, 'fund3.example')).toBeVisible();
  await sheetReady(page);
  await expect(page.locator('header')).toContainText('1,501 records');
  await expect(page.getByText('more values than headers on line 1502')).toBeVisible();
  await page.getByRole('button', {name: 'Export'}).click();
  await expect(page.getByLabel('Header for Column 3')).toBeVisible();
});

test('a fault at the end of a long file stops the import, before or after Import is pressed', async ({team}) => {
  const {page} = await team.join('editor');
  await chooseFile(page, 'Long.csv', list(UNCLOSED));
  await expect(page.getByRole('dialog')).toContainText('line 1502 is not closed');
  await expect(page.getByRole('button', {name: 'Import', exact: true})).toBeDisabled();
  await page.getByRole('button', {name: 'Cancel'}).click();

  await importEarly(page, list(UNCLOSED));
  await expect(page.getByText(/The import of Long failed and was removed.*line 1502/)).toBeVisible();
  await expect(page.locator('.ag-row')).toHaveCount(0);
});
