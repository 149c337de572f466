import {expect, type Page} from '@playwright/test';
import {callAs} from './api.ts';
import {openTab, saved} from './sheet.ts';

export const updates = (page: Page) => page.getByRole('region', {name: 'Updates'});
export const totals = (page: Page) => page.getByRole('status', {name: 'Totals'});
export const update = (page: Page, text: string | RegExp) => updates(page).locator('.update').filter({hasText: text});
export const inHand = (page: Page) => updates(page).locator('.update[aria-current=true]');

export async function openWhatsNew(page: Page) {
  await openTab(page, 'What’s new');
  await expect(page.getByRole('button', {name: 'Check now'})).toBeVisible();
}

/** Presses Check now, and waits for the list of what it found. */
export async function checkNow(page: Page) {
  const progress = page.getByRole('progressbar', {name: 'Check'});
  await page.getByRole('button', {name: 'Check now'}).click();
  await expect(progress).toBeVisible();
  await expect(progress).toHaveCount(0, {timeout: 150_000});
  await expect(totals(page)).toContainText(/\d new at/);
}

const CHANGING = /^(Averlock|Brackwater|Copper Wren|Stiftung Erlenhain|Marrowgate|Slate Otter|Dunmarrow)/;

/** Leaves seven of the sample's rows, so that a check is quick, and fills the values that change a month later. */
export async function prepareSample(page: Page) {
  const sheetId = new URL(page.url()).pathname.split('/')[2];
  const {rows} = await callAs(page, 'record.list', {sheetId});
  const named = (pattern: RegExp) => rows.filter(({cells}) => Object.values(cells).some(text => pattern.test(text)));
  const others = rows.filter(row => !named(CHANGING).includes(row));
  await callAs(page, 'record.archive', {sheetId, recordIds: others.map(({id}) => id)});
  for (const [name, packKey] of [
    [/^Averlock/, 'apply-page'],
    [/^Brackwater/, 'leader'],
    [/^Marrowgate/, 'phone'],
  ] as const) {
    const {fireId} = await callAs(page, 'fire.start', {recordId: named(name)[0].id, packKey});
    const fire = () => callAs(page, 'receipt.get', {fireId});
    await expect.poll(async () => (await fire()).status).toBe('found');
    const {rows: items} = await callAs(page, 'item.list', {runId: (await fire()).runId});
    await callAs(page, 'item.accept', {itemId: items[0].id});
  }
}

export async function moveAMonthOn(page: Page) {
  const later = page.getByRole('switch', {name: 'A month later'});
  await later.click();
  await expect(later).toBeChecked();
}

/** Takes an update in hand and presses a key on it. */
export async function decideUpdate(page: Page, text: string | RegExp, key: string) {
  await update(page, text).click({position: {x: 4, y: 4}});
  await expect(inHand(page)).toContainText(text);
  await page.keyboard.press(key);
  await saved(page);
}

/** From an open sample to What's new with a month's changes on screen, all undecided. */
export async function seeAMonthsChanges(page: Page) {
  await prepareSample(page);
  await openWhatsNew(page);
  await checkNow(page);
  await moveAMonthOn(page);
  await checkNow(page);
  await expect(update(page, 'Spring round opens')).toBeVisible();
}
