import {expect, type Page} from '@playwright/test';
import {block} from './sheet.ts';

export const MEDIA = 'Media mentions';

export const selected = (page: Page) => block(page).locator('[data-item-id][aria-current=true]').first();
export const listed = (page: Page, label = 'Items') =>
  block(page).getByRole('list', {name: label}).getByRole('listitem');
export const sizeOf = async (page: Page) => Number(await selected(page).getAttribute('aria-setsize'));

export async function chooseEntityPulse(page: Page) {
  await page.getByRole('button', {name: /^Find /}).click();
  await page.getByRole('menuitem', {name: 'Entity Pulse'}).click();
  await expect(page.getByRole('columnheader', {name: MEDIA})).toBeVisible();
}

export async function press(page: Page, keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}
