import {readFile} from 'node:fs/promises';
import {expect, type Locator, type Page} from '@playwright/test';

export const saved = (page: Page) => expect(page.getByLabel('Sync status')).toContainText('All changes saved');

/** Waits until the open sheet is whole and editable. */
export async function sheetReady(page: Page) {
  await expect(page.locator('header').getByText(/^[\d,]+ records?$/)).toBeVisible();
  await expect(page.getByRole('progressbar', {name: 'Import'})).toHaveCount(0);
  await saved(page);
}

/** Turns from the whole table to one pack with its connectors, without loading the page again. */
export async function focusOn(page: Page, bundleKey = 'news-page') {
  await page.evaluate(key => history.replaceState(null, '', `${location.pathname}?pack=${key}`), bundleKey);
  await expect(page.getByRole('button', {name: 'Whole table'})).toBeVisible();
  await saved(page);
}

/** The sample as it opens, in the whole table. */
export async function openSampleTable(page: Page) {
  await page.getByRole('button', {name: 'Try the sample'}).click();
  await expect(page.locator('header').getByText('30 records')).toBeVisible();
  await sheetReady(page);
}

/** The sample with News page in focus. */
export async function openSample(page: Page) {
  await openSampleTable(page);
  await focusOn(page);
}

export const chooseFile = (page: Page, name: string, content: string | Buffer) =>
  page.locator('input[type=file]').setInputFiles({name, mimeType: 'text/csv', buffer: Buffer.from(content)});

/** A list as it opens, in the whole table. */
export async function importTable(page: Page, csv: string, name = 'List.csv') {
  await chooseFile(page, name, csv);
  await page.getByRole('button', {name: /^Import [\d,]+ records?$/}).click();
  await page.getByRole('dialog', {name: 'Fill columns'}).getByRole('button', {name: 'Close'}).click();
  await sheetReady(page);
}

/** A list with News page in focus. */
export async function importCsv(page: Page, csv: string, name?: string) {
  await importTable(page, csv, name);
  await focusOn(page);
}

/** The same sheet, with the same pack in focus if one is. */
export async function openSameSheet(page: Page, asIn: Page) {
  const {pathname, searchParams} = new URL(asIn.url());
  await page.goto(searchParams.has('pack') ? `${pathname}?pack=${searchParams.get('pack')}` : pathname);
  await sheetReady(page);
}

/** The grid row of the record that shows this text. */
export const row = (page: Page, text: string | RegExp): Locator =>
  page.locator('.ag-row:has(.ag-cell)').filter({hasText: text});

/** A cell, by its row's text and the start of its column's header. */
export async function cell(page: Page, rowText: string | RegExp, header: string): Promise<Locator> {
  const heading = page.locator('.ag-header-cell').filter({hasText: new RegExp(`^\\s*${header}`)});
  return row(page, rowText).locator(`[col-id="${await heading.first().getAttribute('col-id')}"]`);
}

/** Puts the cursor on a cell without pressing the chip or link in it. */
export async function focusCell(page: Page, rowText: string | RegExp, header: string): Promise<Locator> {
  const target = await cell(page, rowText, header);
  await target.click({position: {x: 4, y: 4}});
  return target;
}

export async function typeInCell(page: Page, rowText: string | RegExp, header: string, text: string) {
  await focusCell(page, rowText, header);
  await page.keyboard.press('F2');
  await page.locator('.ag-cell-inline-editing').locator('input, textarea').fill(text);
  await page.keyboard.press('Enter');
}

export const block = (page: Page): Locator => page.locator('.block');

export async function downloaded(page: Page, start: () => Promise<unknown>): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return readFile(await download.path());
}

export const openTab = (page: Page, name: string) =>
  page.getByRole('navigation', {name: 'Sheet'}).getByRole('link', {name}).click();

export async function fromSheetMenu(page: Page, name: string) {
  await page.getByRole('button', {name: 'Sheet menu'}).click();
  await page.getByRole('menuitem', {name}).click();
}
