import type {Page, WebSocketRoute} from '@playwright/test';
import {expectAccessible} from './support/accessibility.ts';
import {expect, test} from './support/fixtures.ts';
import {block, cell, focusCell, importCsv, openSameSheet, row, saved, sheetReady, typeInCell} from './support/sheet.ts';

const LIST = [
  'Name,Website,Note,Size',
  'Alder,averlock.example,first,10',
  'Birch,birch.example,second,9',
  'Cedar,cedar.example,third,many',
].join('\n');

async function openList(page: Page) {
  await importCsv(page, LIST);
  await page.keyboard.press('Shift+E');
  await expect(row(page, 'Alder')).toContainText('first');
}

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

async function paste(page: Page, text: string) {
  await page.evaluate(content => navigator.clipboard.writeText(content), text);
  await page.keyboard.press('ControlOrMeta+v');
}

const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());
const editor = (page: Page) => page.locator('.cell-editor');
const choose = (page: Page, name: string) => page.getByRole('menuitem', {name, exact: true}).click();
const header = (page: Page, name: string) => page.getByRole('columnheader', {name: new RegExp(`^${name}`)});

async function fromHeader(page: Page, name: string, item: string) {
  await header(page, name).click({button: 'right'});
  await choose(page, item);
}

async function expectColumn(page: Page, name: string, texts: string[]) {
  const cells = page.locator(`.ag-cell[col-id="${await header(page, name).getAttribute('col-id')}"]`);
  const topDown = () =>
    cells.evaluateAll(all =>
      all.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top).map(each => each.textContent),
    );
  await expect.poll(topDown).toEqual(texts);
}

test('ranges are typed into, copied, pasted, filled, cleared and undone', async ({team}) => {
  const {page} = await team.join('editor');
  await openList(page);

  await focusCell(page, 'Alder', 'Note');
  await page.keyboard.type('one\ntwo\n');
  await press(page, 'x', 'ArrowRight', '7', 'Enter');
  await expectColumn(page, 'Note', ['one', 'two', 'x']);
  await expectColumn(page, 'Size', ['10', '9', '7']);

  await press(page, 'Control+ArrowUp', 'ArrowLeft');
  await paste(page, '"North\nand south"\t1\r\n"Hope" Hall\t2\r\n');
  await expectColumn(page, 'Note', ['North ↵ and south', '"Hope" Hall', 'x']);
  await press(page, 'F2', '!', 'Shift+Enter', 'z', 'Enter', 'ArrowUp', 'Shift+ArrowDown', 'Shift+ArrowRight');
  await expect(page.locator('.in-range:not(.number-cell)')).toHaveCount(4);
  await expect(row(page, 'Alder')).toContainText('south! ↵ z');
  await press(page, 'ControlOrMeta+c');
  expect(await clipboard(page)).toBe('"North\nand south!\nz"\t1\n"""Hope"" Hall"\t2');
  await press(page, 'Control+z', 'Control+z');
  await expectColumn(page, 'Note', ['one', 'two', 'x']);
  await expectColumn(page, 'Size', ['10', '9', '7']);

  await (await cell(page, 'Alder', 'Note')).dragTo(await cell(page, 'Cedar', 'Size'));
  await press(page, 'Control+d');
  await expectColumn(page, 'Size', ['10', '10', '10']);
  await focusCell(page, 'Birch', 'Note');
  await (await cell(page, 'Cedar', 'Note')).click({modifiers: ['Shift']});
  await (await cell(page, 'Cedar', 'Note')).click({button: 'right'});
  await choose(page, 'Cut');
  await expectColumn(page, 'Note', ['one', '', '']);
  expect(await clipboard(page)).toBe('one\none');
  await header(page, 'Size').click();
  await press(page, 'Delete');
  await expectColumn(page, 'Size', ['', '', '']);

  await focusCell(page, 'Cedar', 'Name');
  await paste(page, 'Cherry\nDamson\nElm\n');
  await expectColumn(page, 'Name', ['Alder', 'Birch', 'Cherry', 'Damson', 'Elm']);
  await paste(page, `${'x'.repeat(90_000)}\n`.repeat(60));
  await expect(page.getByRole('alert')).toContainText('more than 5 MB');
  await saved(page);
  await page.reload();
  await sheetReady(page);
  await press(page, 'Control+z');
  await expectColumn(page, 'Name', ['Alder', 'Birch', 'Cedar']);
});

test("a draft outlives a colleague's changes, and undo leaves their work alone", async ({team}) => {
  const {page} = await team.join('editor');
  const {page: other} = await team.join('owner');
  await openList(page);
  await openSameSheet(other, page);
  await press(other, 'Shift+E');

  await focusCell(page, 'Birch', 'Note');
  await page.keyboard.type('mi');
  await focusCell(other, 'Alder', 'Name');
  await press(other, 'Control+Delete');
  await expect(editor(page)).toContainText('The rows have moved. You are still editing Note of Birch.');
  await fromHeader(other, 'Note', 'Delete column');
  await expect(editor(page)).toContainText('This column has been deleted.');
  await press(page, 'Enter', 'n');
  await press(other, 'Control+z');
  await expect(header(other, 'Note')).toBeVisible();
  await typeInCell(other, 'Birch', 'Note', 'theirs');
  await expect(editor(page)).toContainText('Owner changed this cell to “theirs”');
  await press(page, 'e', 'Enter');
  await page.getByRole('button', {name: 'Replace with mine'}).click();
  await expectColumn(other, 'Note', ['mine', 'third']);

  await press(other, 'Control+z');
  await expect(other.getByRole('alert')).toContainText('Skipped 1 change');
  await press(page, 'ArrowUp', 'Alt+Enter');
  await expect(page.getByRole('list', {name: 'Changes'}).getByRole('listitem')).toContainText([
    /Editor.*mine/,
    /Owner.*theirs/,
    /second.*Imported/,
  ]);
  await expectAccessible(page, '.sheet-body');
  await page.getByRole('tab', {name: 'Activity'}).click();
  await expect(page.getByRole('tabpanel')).toContainText('Owner archived Alder');
  await page.getByRole('tab', {name: 'Archive'}).click();
  await page.getByRole('button', {name: 'Restore Alder'}).click();
  await expectColumn(other, 'Name', ['Alder', 'Birch', 'Cedar']);
});

test('a draft is kept and saved across a dropped connection', async ({team}) => {
  const {page} = await team.join('editor');
  const sockets: WebSocketRoute[] = [];
  let reachable = true;
  await page.routeWebSocket(/\/zero\//, socket => {
    if (!reachable) return socket.close();
    sockets.push(socket);
    return socket.connectToServer();
  });
  await page.reload();
  await openList(page);

  await focusCell(page, 'Birch', 'Note');
  await page.keyboard.type('half');
  reachable = false;
  for (const socket of sockets) await socket.close();
  await expect(editor(page)).toContainText('The connection has dropped.');
  await page.keyboard.type('way\n');
  reachable = true;
  await saved(page);
  await page.reload();
  await expect(row(page, 'Birch')).toContainText('halfway');
});

test('columns take types and places, and keep their text', async ({team, sql}) => {
  const {page} = await team.join('editor');
  await openList(page);
  async function retype(name: string, type: string) {
    await fromHeader(page, name, 'Rename or change type…');
    await page.getByRole('dialog').getByLabel('Type').selectOption(type);
    await page.getByRole('button', {name: 'Save', exact: true}).click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }

  await retype('Size', 'Number');
  await fromHeader(page, 'Size', 'Sort ascending');
  await expectColumn(page, 'Size', ['9', '10', 'many']);
  await expect(header(page, 'Size').getByLabel('sorted ascending')).toBeVisible();
  await fromHeader(page, 'Size', 'Stop sorting by this');
  await retype('Size', 'Date');
  await (await cell(page, 'Alder', 'Size')).dblclick();
  await editor(page).getByLabel('Pick a date').fill('2026-03-04');
  await press(page, 'Enter');
  await expectColumn(page, 'Size', ['4 Mar 2026', '9', 'many']);

  await retype('Note', 'Select');
  await focusCell(page, 'Alder', 'Note');
  await press(page, 't', 'h', 'ArrowDown', 'Enter');
  await expectColumn(page, 'Note', ['third', 'second', 'third']);
  await retype('Note', 'List of links');
  await typeInCell(page, 'Alder', 'Note', 'https://a.example/1\nhttps://a.example/2');
  await expect(row(page, 'Alder')).toContainText('2 links');
  await press(page, 'ArrowUp', 'Enter');
  await editor(page).getByRole('button', {name: 'Remove a.example/1'}).click();
  await press(page, 'Enter');
  await expectColumn(page, 'Note', ['a.example/2', 'second', 'third']);

  await page.getByRole('button', {name: 'Columns', exact: true}).click();
  await expectAccessible(page, '.popover');
  await page.getByRole('button', {name: 'Add a column…'}).click();
  await page.getByRole('dialog').getByLabel('Name').fill('Done');
  await page.getByRole('dialog').getByLabel('Type').selectOption('Checkbox');
  await page.getByRole('button', {name: 'Add column'}).click();
  await focusCell(page, 'Birch', 'Done');
  await press(page, 'Space');
  await expect(row(page, 'Birch').getByRole('checkbox')).toBeChecked();

  await fromHeader(page, 'Done', 'Move left');
  await fromHeader(page, 'Name', 'Pin to the left');
  await fromHeader(page, 'Size', 'Hide');
  await expect(header(page, 'Size')).toHaveCount(0);
  await header(page, 'Note').locator('.ag-header-cell-resize').dragTo(header(page, 'Done'));
  await header(page, 'Note').dragTo(header(page, 'Website'), {targetPosition: {x: 30, y: 10}, steps: 12});
  const stored = () => sql`
    select name, pinned, hidden, width is not null as sized from columns
    where workspace_id = ${team.workspaceId} order by position`;
  await expect
    .poll(async () => [...(await stored())])
    .toMatchObject([
      {name: 'Name', pinned: true},
      {name: 'Note', sized: true},
      {name: 'Website'},
      {name: 'Done'},
      {name: 'Size', hidden: true},
      {name: 'News page'},
    ]);
});

test('records and sheets are managed from menus and the palette', async ({team}) => {
  const {page} = await team.join('editor');
  await openList(page);
  async function command(words: string) {
    await press(page, 'Control+k');
    await page.getByRole('dialog').getByRole('combobox').fill(words);
    await expect(page.getByRole('option', {selected: true})).toContainText(words);
    await press(page, 'Enter');
  }

  await (await cell(page, 'Alder', 'Site')).getByRole('button').click();
  await expect(block(page).getByRole('button', {name: 'Accept'})).toBeVisible();
  await press(page, 'ArrowDown');
  await expect(await cell(page, 'Birch', 'Site')).toBeFocused();
  await press(page, 'ArrowUp', 'a');
  await (await cell(page, 'Alder', 'News page')).getByTitle(/Found by .*accepted by Editor/).click();
  await page.getByRole('region', {name: 'Now'}).getByRole('button', {name: 'Show the receipt'}).click();
  await expect(page.getByRole('region', {name: 'Now'})).toContainText('GET https://averlock.example/');
  await press(page, 'Escape');

  await command('Birch');
  await expect(row(page, 'Birch').locator(':focus')).toBeVisible();
  await press(page, 'Control+Enter');
  await expect(page.getByRole('button', {name: 'Row 4'})).toBeVisible();
  await page.keyboard.type('Box\n');
  await page.getByRole('button', {name: 'Row 1'}).click({button: 'right'});
  await choose(page, 'Duplicate record');
  await expectColumn(page, 'Name', ['Alder', 'Alder', 'Birch', 'Box', 'Cedar']);

  await command('Dark theme');
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(21, 23, 28)');
  await command('Show all keys');
  await expect(page.getByRole('dialog')).toContainText('Fill down');
  await expectAccessible(page, '.dialog');
  await press(page, 'Escape');

  await command('Duplicate sheet');
  await expect(page.getByRole('heading', {name: 'List (copy)'})).toBeVisible();
  await sheetReady(page);
  await expectColumn(page, 'Name', ['Alder', 'Alder', 'Birch', 'Box', 'Cedar']);
  await command('Rename sheet');
  await page.getByRole('dialog').getByLabel('Name').fill('Trees');
  await press(page, 'Enter');
  await page.getByRole('button', {name: 'Sheet menu'}).click();
  await choose(page, 'Archive sheet');
  await expect(page.getByText('This sheet is archived. You can read')).toBeVisible();
  await saved(page);
  await page.goto('/');
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(21, 23, 28)');
  await page.getByText('1 archived sheet').click();
  await page.getByRole('row', {name: 'Trees'}).getByRole('button').click();
  await choose(page, 'Restore sheet');
  await expect(page.getByText('1 archived sheet')).toHaveCount(0);
  await expect(page.getByRole('link', {name: 'Trees'})).toBeVisible();
});
