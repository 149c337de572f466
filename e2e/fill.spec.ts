import type {Page} from '@playwright/test';
import {sampleTable} from '../connectors/sample/organisations.ts';
import {startFill} from '../zero-schema/enrich/fill/verbs.ts';
import {expectAccessible} from './support/accessibility.ts';
import {expect, test} from './support/fixtures.ts';
import {holdAtShare} from './support/progress.ts';
import {block, cell, chooseFile, focusCell} from './support/sheet.ts';

const LIST = [
  'Name,Website,Country,Email,X',
  ...sampleTable()
    .rows.slice(0, 14)
    .map(
      ([name, website, , country], at) =>
        `"${name}",${website},${country},${at === 1 ? 'mine@typed.example' : ''},${at}.25`,
    ),
].join('\n');
const MACHINE_WORDS = /\b(?:fire[ds]?|firing|packs?|connectors?|receipts?|candidates?|canonical|bundles?)\b/i;

async function shoot(page: Page, name: string) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({colorScheme});
    await page.screenshot({path: test.info().outputPath(`${name}-${colorScheme}.png`)});
  }
}

test('a dropped file becomes five filled columns in three clicks, each value with its evidence', async ({
  team,
  sql,
}) => {
  const {page, userId} = await team.join('owner');
  await page.setViewportSize({width: 1280, height: 800});
  const dialog = page.getByRole('dialog', {name: 'Fill columns'});
  await chooseFile(page, 'Funders.csv', LIST);

  await page.getByRole('button', {name: 'Import 14 records'}).click();
  await expect(dialog.getByLabel('Column for E-mail').locator(':checked')).toHaveText('Email · 13 empty');
  await dialog.getByRole('button', {name: 'Try on 8 rows · free'}).click();
  const fill = dialog.getByRole('button', {name: /^Fill \d+ more rows · free/});
  await expect(fill).toBeEnabled({timeout: 90_000});
  await expect(dialog.getByRole('status')).toContainText('Tried on 8 varied rows');
  await expect(dialog.getByRole('listitem').filter({hasText: 'A general or grants address'})).toContainText(
    /\d of \d.*@/,
  );
  await expect(dialog).not.toContainText(MACHINE_WORDS);
  await expectAccessible(page);
  await shoot(page, 'fill');
  const release = await holdAtShare(sql, {page, userId}, startFill, 0.4);
  await fill.click();
  await expect(dialog.getByRole('progressbar', {name: 'Going through the sheet…'})).toHaveAttribute('value', '0.4');
  await shoot(page, 'starting');
  release();

  await expect(await cell(page, 'Averlock', 'Email')).toHaveText(/^[^?]*@averlock\.example/, {timeout: 90_000});
  for (const column of ['Description', 'Phone'])
    await expect(await cell(page, 'Averlock', column)).toHaveText(/^[^?—]{6}/);
  const filledColumns = () =>
    sql`
    select c.name from columns c join records r on r.sheet_id = c.sheet_id
    where c.workspace_id = ${team.workspaceId} and r.sources->c.id ? 'evidence'
    group by c.id having count(*) >= 8 order by c.position`.then(rows => rows.map(({name}) => name));
  await expect.poll(filledColumns).toEqual(['Email', 'Description', 'Phone', 'Address', 'News page']);
  await expect(await cell(page, 'Brackwater', 'Email')).toHaveText('mine@typed.example');
  await expect(page.locator('#root')).not.toContainText(MACHINE_WORDS);
  await focusCell(page, 'Averlock', 'Email');
  await shoot(page, 'filled');

  await page.keyboard.press('Enter');
  await expect(block(page).locator('mark')).toContainText('@averlock.example');
  await expect(block(page)).toContainText('Saved copy of');
  await shoot(page, 'evidence');
  await page.keyboard.press('Escape');

  await (await cell(page, 'Averlock', 'Country')).click({button: 'right'});
  await page.getByRole('menuitem', {name: 'Evidence for this cell…'}).click();
  await page.getByRole('button', {name: 'Attach evidence'}).click();
  await page.getByLabel('Address of the page that says so').fill('averlock.example');
  await page.getByLabel('Its words').fill('averlock foundation');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').locator('mark')).toHaveText('Averlock Foundation');
  await shoot(page, 'attached');
  await page.keyboard.press('Escape');

  await page.getByRole('button', {name: 'Fill columns…'}).click();
  await dialog.getByLabel('Your own question').fill('When is the next application deadline?');
  await expect(dialog.getByLabel('The answer is')).toHaveValue('date');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('checkbox', {name: 'When is the next application deadline?'})).toBeChecked();
  await dialog.getByRole('button', {name: /^Social profiles/}).click();
  await expect(dialog.getByLabel('Column for X', {exact: true})).toHaveValue('');
  await dialog.getByRole('button', {name: /^Try on 8 rows/}).click();
  await expect(dialog.getByRole('listitem').filter({hasText: 'When is the next'}).last()).toContainText(
    /\d of \d.*20\d\d/,
    {timeout: 90_000},
  );
  await shoot(page, 'question');
});
