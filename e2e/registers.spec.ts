import type {Page} from '@playwright/test';
import {expectAccessible} from './support/accessibility.ts';
import {expect, test} from './support/fixtures.ts';
import {block, cell, chooseFile, focusCell, openTab, saved} from './support/sheet.ts';

const registerFile = (income: number) =>
  [
    'EIN,NAME,STREET,CITY,STATE,ZIP,SUBSECTION,FOUNDATION,STATUS,ASSET_AMT,INCOME_AMT,NTEE_CD,SORT_NAME',
    `010000011,HARROWGATE FDN INC,12 ELM ST,SALEM,MA,01970-1234,03,04,01,8200000,${income},T22,`,
    '010000022,SMITH FAMILY FOUNDATION,4 MILL RD,AKRON,OH,44301-0000,03,04,01,350000,21000,T22,',
    '010000033,THE SMITH FAMILY FOUNDATION INC,PO BOX 9,DAYTON,OH,45402-0000,03,04,01,9100000,760000,B82,',
    '010000044,SMITH FAMILY FOUNDATION,71 LAKE AVE,TOLEDO,OH,43604-0000,03,04,01,12000,900,T20,',
    '010000055,WREN VALLEY LAND TRUST NORTH,1 FARM LN,BEND,OR,97701-0000,03,15,01,400000,95000,C34,',
    '010000066,WREN VALLEY LAND TRUST SOUTH,8 CREEK RD,BEND,OR,97702-0000,03,15,01,220000,41000,C34,',
    '010000077,CYCLING COALITION OF MARLOW,3 DEPOT ST,MARLOW,NH,03456-0000,03,15,01,30000,52000,N60,',
  ].join('\n');

const LIST = [
  'Name,City,State',
  'Harrowgate Foundation,Salem,Massachusetts',
  'Smith Family Foundation,,OH',
  'Wren Valley Land Trust,Bend,OR',
  'Pedal Works,Marlow,NH',
].join('\n');

const shoot = (page: Page, name: string) => page.screenshot({path: test.info().outputPath(`${name}.png`)});

async function pickFile(page: Page, button: string, content: string) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', {name: button}).click(),
  ]);
  await chooser.setFiles({name: 'eo1.csv', mimeType: 'text/csv', buffer: Buffer.from(content)});
}

async function fill(page: Page, shot: string) {
  const dialog = page.getByRole('dialog', {name: 'Fill columns'});
  await dialog.getByRole('button', {name: /^Try on/}).click();
  const finish = dialog.getByRole('button', {name: /^(Finish|Fill \d+ more)/});
  await expect(finish).toBeEnabled();
  await shoot(page, shot);
  await finish.click();
}

test('a list is matched, its doubtful rows are reviewed by keyboard, and a new edition brings news', async ({team}) => {
  test.slow();
  const {page} = await team.join('editor');
  const {keyboard} = page;
  await page.setViewportSize({width: 1280, height: 800});
  await page.goto('/registers');
  await pickFile(page, 'Load a register', registerFile(500_000));
  await expect(page.getByRole('dialog')).toContainText('Recognised: IRS exempt organisations');
  await expect(page.getByLabel('EIN holds')).toHaveValue('id');
  await shoot(page, 'columns');
  await expectAccessible(page);
  await page.getByRole('button', {name: 'Load', exact: true}).click();
  await expect(page.getByRole('row', {name: /7 rows/})).toContainText('Ready');
  await shoot(page, 'registers');

  await page.goto('/');
  await chooseFile(page, 'Funders.csv', LIST);
  await page.getByRole('button', {name: 'Import 4 records'}).click();
  await expect(page.getByRole('checkbox', {name: 'Match in IRS exempt organisations'})).toBeChecked();
  await fill(page, 'match');
  const match = (name: string) => cell(page, name, 'Register ID');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(await match('Harrowgate')).toHaveText(/^010000011/);

  await openTab(page, 'Review');
  await expect(page.getByRole('article', {name: 'Reader'})).toContainText('In the register');
  await shoot(page, 'queue');
  await openTab(page, 'Table');
  await focusCell(page, 'Smith', 'Register ID');
  await keyboard.press('Enter');
  const selected = block(page).locator('[aria-current=true]');
  await expect(block(page)).toContainText('3 suggestions');
  await expect(block(page).getByRole('row', {name: /^Region/})).toContainText('Same');
  await shoot(page, 'side-by-side');
  await expectAccessible(page);
  for (let step = 0; step < 2 && !(await selected.innerText()).includes('DAYTON'); step++) await keyboard.press('j');
  await expect(selected).toContainText('DAYTON');
  await keyboard.press('a');
  await expect(await match('Smith')).toHaveText(/^010000033/);
  await expect(selected).toContainText('WREN VALLEY');
  await expect(block(page).locator('mark')).toHaveText(/NORTH|SOUTH/);
  await shoot(page, 'similar');
  await keyboard.press('n');
  await keyboard.press('Escape');

  await focusCell(page, 'Pedal', 'Register ID');
  await keyboard.press('Enter');
  await expect(block(page)).toContainText('Not in this register');
  await keyboard.press('s');
  await expect(page.getByLabel('Name, number or website')).toBeFocused();
  await keyboard.press('ControlOrMeta+a');
  await keyboard.type('cycling marlow');
  await expect(page.getByRole('dialog').getByRole('row', {name: /^City/})).toContainText('Same');
  await expect(page.getByRole('button', {name: 'Match', exact: true})).toBeEnabled();
  await shoot(page, 'search');
  await keyboard.press('Enter');
  await expect(await match('Pedal')).toHaveText(/^010000077/);
  await keyboard.press('Escape');

  await page.getByRole('button', {name: 'Fill columns…'}).click();
  await expect(page.getByRole('checkbox', {name: 'Income', exact: true})).toBeChecked();
  await expect(page.getByRole('checkbox', {name: 'Income', exact: true})).toBeInViewport();
  await fill(page, 'fill');
  await expect(page.locator('.ag-cell').filter({hasText: /^500,?000/})).toBeVisible();
  await saved(page);
  await shoot(page, 'filled');

  const sheetUrl = page.url();
  await page.goto('/registers');
  await pickFile(page, 'New edition', registerFile(640_000));
  await page.getByLabel('Edition', {exact: true}).fill('June');
  await page.getByRole('button', {name: 'Load', exact: true}).click();
  await expect(page.getByRole('row', {name: /June · 7 rows/})).toContainText('Ready');
  await page.getByRole('link', {name: 'IRS exempt organisations', exact: true}).click();
  await page.getByRole('searchbox').fill('harrowgate');
  await page.getByRole('link', {name: 'HARROWGATE FDN INC'}).click();
  await expect(page.getByRole('row', {name: /^Field/})).toContainText('private grantmaking foundations');
  await shoot(page, 'entry');
  await page.goto(sheetUrl);
  await openTab(page, 'What’s new');
  await expect(page.getByText(/640,?000/).first()).toBeVisible();
  await shoot(page, 'news');
});
