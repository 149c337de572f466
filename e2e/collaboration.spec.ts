import type {Locator, Page} from '@playwright/test';
import {expectAccessible} from './support/accessibility.ts';
import {expect, type Team, test} from './support/fixtures.ts';
import {block, cell, focusCell, importCsv, openSameSheet, row, saved, typeInCell} from './support/sheet.ts';

const LIST = `Name,Website,City,Grants
Copper Wren,copperwren.example,Leeds,10
Averlock Foundation,averlock.example,York,9
Heron Trust,facebook.com/heron,,"1,200"
Otter Fund,facebook.com/otter,Leeds,40
The Averlock Foundation,www.averlock.example,Hull,
`;

/** A name that would break out of a style element, were it not escaped. */
const EDITOR = 'Ed "</style> {x}';

async function twoOnOneSheet(team: Team) {
  const owner = await team.join('owner');
  const editor = await team.join('editor', EDITOR);
  await importCsv(owner.page, LIST);
  await openSameSheet(editor.page, owner.page);
  return {first: owner.page, second: editor.page, editor};
}

/** The first word of each name, from the top of the screen down. */
const names = (page: Page) => () =>
  page.locator('.ag-cell.name-cell').evaluateAll(cells =>
    cells
      .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
      .map(each => each.textContent?.split(' ')[0])
      .join(' '),
  );

/** The name tag that presence draws on an element. */
const tagOn = (target: Locator) => () =>
  target.evaluate(element => getComputedStyle(element, '::after').content.replaceAll('\\', ''));

const button = (page: Page | Locator, name: string | RegExp) => page.getByRole('button', {name, exact: true});

const avatar = (page: Page) => page.getByRole('button', {name: `Go to ${EDITOR}`});

async function fromViewMenu(page: Page, item: string | RegExp) {
  await page.locator('.view-button').click();
  await page.getByRole('menuitem', {name: item}).click();
}

test('filters, sort, search and coverage find rows, and a saved view shares them', async ({team, sql}) => {
  const {first, second} = await twoOnOneSheet(team);
  await sql`update columns set type = 'number' where workspace_id = ${team.workspaceId} and name = 'Grants'`;

  await first.keyboard.press('Control+f');
  await first.keyboard.type('AVERLOCK hull');
  await expect.poll(names(first)).toBe('The');
  await first.keyboard.press('Escape');

  await button(first, 'Filter').click();
  const filter = first.getByRole('dialog', {name: 'Filter'});
  await button(filter, 'Grants').click();
  await filter.getByLabel('At least').fill('10');
  await expect.poll(names(first)).toBe('Copper Heron Otter');
  await button(filter, 'All filters').click();
  await button(filter, 'City').click();
  await filter.getByRole('checkbox', {name: 'Leeds 2'}).click();
  await expect.poll(names(first)).toBe('Copper Otter');
  await expectAccessible(first, '.popover');
  await first.keyboard.press('Escape');
  await button(first, 'Remove: City is Leeds').click();

  await fromViewMenu(first, 'Sort…');
  await first.getByLabel('Add a column').selectOption({label: 'City'});
  await first.getByLabel('Add a column').selectOption({label: 'Grants'});
  await first.getByRole('dialog').getByLabel('Order').last().selectOption('Descending');
  await button(first, 'Done').click();
  await expect.poll(names(first)).toBe('Otter Copper Heron');

  for (const name of ['Just mine', 'Large funders']) {
    await fromViewMenu(first, 'Save this view…');
    await first.getByRole('dialog').getByLabel('Name').fill(name);
    await first.getByLabel('Share with everyone').setChecked(name === 'Large funders');
    await button(first, 'Save').click();
    await expect(first.locator('.view-button')).toHaveText(`View: ${name}`);
  }
  await second.locator('.view-button').click();
  await expect(second.getByRole('menuitem', {name: /shared|personal/})).toHaveText([/^Large funders/]);
  await second.getByRole('menuitem', {name: 'Large funders'}).click();
  await row(second, 'Copper').locator('.row-number').click();
  await expect(second).toHaveURL(/pack=.*view=.*sort=.*row=/);
  await second.reload();
  await expect.poll(names(second)).toBe('Otter Copper Heron');
  await expect(block(second)).toHaveAccessibleDescription('Results for Copper Wren');
  await expect(second.locator('.view-button')).toHaveText('View: Large funders');

  await fromViewMenu(first, 'All records');
  await focusCell(first, 'Copper', 'Site');
  await first.keyboard.press('Shift+E');
  await fromViewMenu(first, 'Coverage');
  await button(first, 'City: 1 missing').click();
  await expect.poll(names(first)).toBe('Heron');
  await expectAccessible(first, '.beside');
  await typeInCell(first, 'Heron', 'City', 'Bath');
  await expect(button(first, 'City: 5 filled')).toBeVisible();
  await sql`update columns set name = 'Town' where workspace_id = ${team.workspaceId} and name = 'City'`;
  await expect(button(first, 'Town: 5 filled')).toBeVisible();
  await expect(row(first, 'Heron')).toContainText('Bath');
  await button(first, '1 row changed · refresh').click();
  await expect(row(first, 'Heron')).toHaveCount(0);

  await expect.poll(names(second)).toBe('Otter Copper Heron');
  await button(second, 'Rows are out of order · sort again').click();
  await expect.poll(names(second)).toBe('Heron Otter Copper');
});

test('cursors follow the record, on cells and items, and go when the tab closes', async ({team}) => {
  const {first, second} = await twoOnOneSheet(team);
  await fromViewMenu(first, 'Sort…');
  await first.getByLabel('Add a column').selectOption({label: 'Name'});
  await button(first, 'Done').click();
  await expect.poll(names(first)).toBe('Averlock Copper Heron Otter The');

  await focusCell(second, 'Copper', 'Name');
  const copper = await cell(first, 'Copper', 'Name');
  await expect.poll(tagOn(copper)).toBe(`"${EDITOR}"`);
  await second.keyboard.press('F2');
  await expect.poll(tagOn(copper)).toBe(`"${EDITOR} is typing…"`);
  await second.keyboard.press('Escape');
  await second.keyboard.press('Shift+ArrowRight');
  await expect(await cell(first, 'Copper', 'Website')).toHaveCSS('background-color', /0\.14\)$/);

  await first.getByLabel('Search the records').fill('otter');
  await expect.poll(names(first)).toBe('Otter');
  await focusCell(second, /(?<!The )Averlock Foundation/, 'Site');
  await second.keyboard.press('f');
  await expect(block(second).locator('[data-item-id]').first()).toBeVisible();
  await expect(async () => {
    await avatar(first).click();
    await expect(block(first)).toHaveAccessibleDescription('Results for Averlock Foundation', {timeout: 3000});
  }).toPass();
  const item = block(first).locator('[data-item-id]').first();
  await expect.poll(tagOn(item)).toBe(`"${EDITOR}"`);

  await second.close();
  await expect(avatar(first)).toHaveCount(0);
  await expect.poll(tagOn(item)).toBe('none');
});

test('rows are split, commented on and merged, and the merge loses nothing', async ({team}) => {
  const {first, second} = await twoOnOneSheet(team);
  await fromViewMenu(first, 'Assign or split rows…');
  await first.getByRole('checkbox', {name: 'Owner'}).check();
  await first.getByRole('checkbox', {name: EDITOR}).check();
  await button(first, 'Split 5 rows').click();
  await expect(second.getByText('You have been assigned 2 records')).toBeVisible();
  await button(second, 'Mine 2').click();
  await expect.poll(names(second)).toBe('Otter The');
  await expect(await cell(second, 'Otter', 'Assignee')).toHaveText(EDITOR);

  await (await cell(second, 'The Averlock', 'Site')).getByRole('button').click();
  await expect(await cell(first, 'The Averlock', 'Site')).toHaveText(/\d found/);
  await second.keyboard.press('m');
  await second.getByLabel('Your comment').fill('Rang them <b>twice</b>');
  await second.keyboard.press('Enter');
  await button(first, 'Filter').click();
  await first.getByLabel('Outcome').selectOption('untried');
  await expect.poll(names(first)).toBe('Copper Averlock Heron Otter');
  await button(first, 'Clear all filters').click();
  await first.getByLabel('Pending items, at least').fill('1');
  await expect.poll(names(first)).toBe('The');
  await button(first, 'Clear all filters').click();
  await first.keyboard.press('Escape');

  await (await cell(first, 'The Averlock', 'Name')).click({button: 'right'});
  await first.getByRole('menuitem', {name: 'Comments and merged records'}).click();
  const panel = first.getByRole('complementary', {name: 'Record'});
  await expect(panel).toContainText('Rang them <b>twice</b>');
  await expect(first.getByLabel('Your comment')).toBeFocused();

  await fromViewMenu(first, 'Find duplicates…');
  const dialog = first.getByRole('dialog');
  await expect(dialog).toContainText('1 group to look at');
  await expectAccessible(first, '.dialog');
  await dialog.getByLabel('Keep Averlock Foundation').check();
  await button(dialog, 'Merge 2 records').dblclick();
  await expect(dialog).toContainText('No more duplicates');
  await first.keyboard.press('Escape');
  await expect.poll(names(second)).toBe('Otter');

  await focusCell(first, 'Averlock', 'Name');
  await expect(panel).toContainText('City Hull');
  for (const part of [/^\d+ items?$/, '1 comment', 'History']) await panel.locator('summary', {hasText: part}).click();
  await expect(panel.locator('a[href*="averlock.example/news"]').first()).toBeVisible();
  await expect(panel.getByText('Rang them <b>twice</b>')).toBeVisible();
  await expect(panel.getByText('Owner assigned 5 records')).toBeVisible();
  await expectAccessible(first, '.beside');

  await saved(first);
  await focusCell(first, 'Copper', 'Name');
  await first.keyboard.press('Control+z');
  await expect.poll(names(second)).toBe('Otter The');
});

test('an owner changes a role, resets a password, and removes a member, who is cut off', async ({team, newPage}) => {
  const {first, second, editor} = await twoOnOneSheet(team);
  const members = await first.context().newPage();
  await members.goto('/members');
  await members.getByLabel('Role of Owner').selectOption('editor');
  await button(members, 'Make editor').click();
  await expect(members.getByRole('alert')).toContainText('last owner');
  await members.getByLabel(`Role of ${EDITOR}`).selectOption('viewer');
  await button(members, 'Make viewer').click();
  await expect(second.getByText('View only')).toBeVisible();
  await expectAccessible(members, 'main');

  const theirs = members.getByRole('row', {name: editor.email});
  await button(theirs, 'Reset password').click();
  const third = await newPage();
  await third.goto(await members.getByLabel(/Password link/).inputValue());
  await members.keyboard.press('Escape');
  await third.getByLabel(/New password/).fill('quite another password');
  await third.keyboard.press('Enter');
  await saved(third);
  await second.close();

  const sockets = new Set<string>();
  const frames: string[] = [];
  third.on('websocket', socket => {
    const kind = new URL(socket.url()).pathname.split('/')[1] ?? '';
    socket.on('close', () => sockets.delete(kind));
    socket.on('framereceived', ({payload}) => {
      sockets.add(kind);
      frames.push(String(payload));
    });
  });
  // A page that is never told of the removal, and so does not hang up by itself.
  const session = await (await third.request.get('/api/session')).json();
  await third.route('**/api/session*', route => route.fulfill({json: session}));
  await openSameSheet(third, first);
  await expect(avatar(first)).toBeVisible();
  await expect.poll(() => [...sockets].sort()).toEqual(['presence', 'zero']);

  await button(theirs, 'Remove').click();
  await button(members.getByRole('dialog'), 'Remove').click();
  await expect(theirs).toHaveCount(0);
  await expect(avatar(first)).toHaveCount(0);
  await expect.poll(() => [...sockets], {timeout: 60_000}).toEqual([]);
  await typeInCell(first, 'Copper', 'Name', 'Said after the removal');
  await saved(first);
  await expect(third.getByLabel('Sync status')).not.toContainText('All changes saved');
  expect(frames.join()).not.toContain('Said after the removal');
});
