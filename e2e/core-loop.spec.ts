import {parse} from 'csv-parse/sync';
import {expect, test} from './support/fixtures.ts';
import {
  block,
  cell,
  chooseFile,
  downloaded,
  focusCell,
  focusOn,
  importCsv,
  openSameSheet,
  openSample,
  row,
  saved,
  sheetReady,
  typeInCell,
} from './support/sheet.ts';

// The hosts are the sample's, so the real connectors read them without leaving this machine.
const LIST = [
  'Funders to research;;',
  'Ref;Organisation;Web',
  '007;Averlock Foundation; AVERLOCK.example ',
  '008;Stiftung Erlenhain;https://stiftung-erlenhain.example',
  '009;Oxbury Lane Literacy;unknown',
  '010;Pellinore Arts Endowment;pellinorearts.example',
  '011;=Copper Wren;copperwren.example',
].join('\r\n');

test('two people import, preview, fire, read the receipt, accept, filter and export', async ({team}) => {
  const {page: first} = await team.join('owner');
  const {page: second} = await team.join('editor');

  await chooseFile(first, 'Funders.csv', LIST);
  const dialog = first.getByRole('dialog');
  await expect(dialog.getByLabel('Separator')).toHaveValue(';');
  await expect(dialog.getByLabel('Header row')).toHaveValue('2');
  await expect(dialog.getByLabel('Name column')).toHaveValue('Organisation');
  await expect(dialog.getByLabel('Website column')).toHaveValue('Web');
  await dialog.getByRole('button', {name: 'Import 5 records'}).click();
  await first.getByRole('dialog', {name: 'Fill columns'}).getByRole('button', {name: 'Close'}).click();
  await sheetReady(first);
  await second.getByRole('link', {name: 'Funders'}).click();
  await sheetReady(second);
  for (const page of [first, second]) await focusOn(page);
  await expect(await cell(second, 'Averlock', 'Site')).toHaveText('Fire');
  await expect(await cell(second, 'Averlock', 'SerpApi')).toHaveText('Add key');

  await focusCell(first, 'Averlock', 'Site');
  await first.keyboard.press('p');
  await expect(block(first)).toContainText('GET https://averlock.example/');
  await expect(block(first)).toContainText('Cost: free');

  await first.keyboard.press('f');
  await expect(await cell(second, 'Averlock', 'Site')).toHaveText(/\d found/);
  await expect(second.getByRole('button', {name: 'To review 1'})).toBeVisible();
  await expect(block(first).getByRole('listitem').first()).toContainText(/\/news.*dated posts/);

  await first.keyboard.press('r');
  const receipt = block(first).getByRole('tabpanel', {name: 'Receipt'});
  await receipt.getByText('GET https://averlock.example/ 200').click();
  await expect(receipt.locator('pre').first()).toContainText('<title>');
  await expect(receipt).toContainText('Interpretation');

  await first.keyboard.press('a');
  await expect(block(first)).toHaveCount(0);
  await expect(await cell(first, 'Erlenhain', 'Site')).toBeFocused();
  await expect(await cell(second, 'Averlock', 'News page')).toHaveText('averlock.example/news');
  await expect(await cell(second, 'Averlock', 'Site')).toHaveText('✓ Accepted');
  await expect(second.getByRole('columnheader', {name: /News page\s+1 \/ 5/})).toBeVisible();

  await second.getByRole('button', {name: 'Missing 4'}).click();
  await expect(row(second, 'Averlock')).toHaveCount(0);
  await (await cell(second, 'Erlenhain', 'Site')).getByRole('button').click();
  await block(second).getByRole('button', {name: 'Accept'}).click();
  await expect(row(second, 'Erlenhain')).toHaveCount(0);
  await expect(await cell(first, 'Erlenhain', 'News page')).toHaveText('stiftung-erlenhain.example/aktuelles');

  await second.reload();
  await expect(second.getByRole('button', {name: 'Missing 3'})).toHaveAttribute('aria-pressed', 'true');
  await second.getByRole('button', {name: 'Export'}).click();
  await second.getByRole('dialog').getByRole('checkbox', {name: 'Web', exact: true}).uncheck();
  await second.getByLabel('Somewhere else').check();
  const missing = await downloaded(second, () => second.getByRole('button', {name: 'Download'}).click());
  expect(parse(missing, {bom: true})).toEqual([
    ['Ref', 'Organisation', 'News page'],
    ['009', 'Oxbury Lane Literacy', ''],
    ['010', 'Pellinore Arts Endowment', ''],
    ['011', "'=Copper Wren", ''],
  ]);

  await first.getByRole('button', {name: 'Export'}).click();
  await first.getByLabel('A CRM').check();
  const all = parse(await downloaded(first, () => first.getByRole('button', {name: 'Download'}).click()), {bom: true});
  expect(all).toHaveLength(6);
  expect(all[1]).toEqual(['007', 'Averlock Foundation', ' AVERLOCK.example ', 'https://averlock.example/news/']);
});

test('the loop works by keyboard alone, through a block, a bad address and a site with no news', async ({team}) => {
  const {page} = await team.join('editor');
  await importCsv(
    page,
    'Name,Website\nPellinore Arts,pellinorearts.example\nOxbury Lane,unknown\nCopper Wren,copperwren.example\n',
  );
  const {keyboard} = page;

  await keyboard.press('j');
  await expect(await cell(page, 'Pellinore', 'Site')).toBeFocused();
  await keyboard.press('f');
  await expect(await cell(page, 'Pellinore', 'Site')).toHaveText('! Blocked 403');
  await expect(block(page)).toContainText('Site could not look');
  await expect(page.getByRole('button', {name: 'Errors 1'})).toBeVisible();
  await keyboard.press('n');
  await expect(await cell(page, 'Pellinore', 'News page')).toContainText('No news page · Editor');
  await expect((await cell(page, 'Pellinore', 'News page')).getByTitle('Tried: Site')).toBeVisible();
  await expect(page.getByRole('button', {name: 'Missing 2'})).toBeVisible();
  await expect(page.getByRole('button', {name: 'No data 1'})).toBeVisible();

  await expect(await cell(page, 'Oxbury', 'Website')).toContainText('Not a web address');
  await expect(await cell(page, 'Oxbury', 'Site')).toHaveText('Fix website');
  await expect(await cell(page, 'Oxbury', 'Site')).toBeFocused();
  await keyboard.press('f');
  await page.locator('.ag-cell-inline-editing').locator('input, textarea').fill('oxburylane.example');
  await keyboard.press('Enter');
  await expect(await cell(page, 'Oxbury', 'Site')).toBeFocused();
  await keyboard.press('Enter');
  await expect(block(page).getByRole('listitem').first()).toContainText('/blog');
  await keyboard.press('x');
  await expect(block(page)).toContainText('Discarded · Editor');
  await keyboard.press('v');
  await page.getByLabel('My own link').fill('not a link');
  await keyboard.press('Enter');
  await expect(block(page).getByRole('alert')).toContainText('not a web address');
  await page.getByLabel('My own link').fill('oxburylane.example/mine');
  await keyboard.press('Enter');
  await expect(await cell(page, 'Oxbury', 'News page')).toHaveText('oxburylane.example/mine');
  await expect(await cell(page, 'Copper', 'Site')).toBeFocused();

  await keyboard.press('Control+z');
  await expect(await cell(page, 'Oxbury', 'News page')).toHaveText('—');
  await page.reload();
  await expect(await cell(page, 'Pellinore', 'Site')).toHaveText('! Blocked 403');
  await keyboard.press('4');
  await expect(page.getByText('Unsettled rows where a search failed')).toBeVisible();
});

test('a later fire leaves a typed value alone, and replacing it takes its own key', async ({team}) => {
  const {page} = await team.join('editor');
  await openSample(page);
  await typeInCell(page, 'Averlock', 'News page', 'https://averlock.example/mine');
  await (await cell(page, 'Averlock', 'Site')).getByRole('button').click();
  await expect(block(page).getByRole('button', {name: 'Replace'})).toBeVisible();
  await page.keyboard.press('a');
  await expect(page.getByRole('alert')).toContainText('already filled');
  await expect(await cell(page, 'Averlock', 'News page')).toHaveText('averlock.example/mine');
  await page.keyboard.press('Shift+A');
  await expect(await cell(page, 'Averlock', 'News page')).toHaveText('averlock.example/news');
});

test('edits to two cells of one record, neither having seen the other, both survive', async ({team, sql}) => {
  const {page: first} = await team.join('owner');
  const {page: second} = await team.join('editor');
  await importCsv(first, 'Name,Website\nCopper Wren,copperwren.example\n');
  await openSameSheet(second, first);

  // While the record is locked here, both edits wait on the server, each made against the old row.
  await sql.begin(async held => {
    await held`select from records where workspace_id = ${team.workspaceId} for update`;
    await typeInCell(first, 'Copper', 'Name', 'Copper Wren Trust');
    await typeInCell(second, 'Copper', 'Website', 'wren.example');
    for (const page of [first, second]) await expect(page.getByLabel('Sync status')).toContainText('Saving');
  });
  for (const page of [first, second]) {
    await saved(page);
    await expect(row(page, 'Copper Wren Trust')).toContainText('wren.example');
    await expect(row(page, 'copperwren.example')).toHaveCount(0);
  }
});

test('a viewer cannot write, even from a page that believes they can', async ({team, sql}) => {
  const {page: editor} = await team.join('editor');
  const {page: viewer} = await team.join('viewer');
  await importCsv(editor, 'Name,Website\nCopper Wren,copperwren.example\n');
  await openSameSheet(viewer, editor);
  await focusCell(viewer, 'Copper', 'Name');
  await viewer.keyboard.press('F2');
  await viewer.keyboard.press('f');
  await expect(viewer.getByRole('alert')).toContainText('You are a viewer');
  await expect(viewer.locator('.ag-cell-inline-editing')).toHaveCount(0);

  await viewer.route('**/api/session*', async route => {
    const session = await (await route.fetch()).json();
    await route.fulfill({json: {...session, identity: {...session.identity, role: 'editor'}}});
  });
  await viewer.reload();
  await sheetReady(viewer);
  await typeInCell(viewer, 'copperwren', 'Name', 'Overwritten');
  await expect(viewer.getByRole('alert')).toContainText('your role is viewer');
  await expect(await cell(viewer, 'copperwren', 'Name')).toHaveText('Copper Wren');
  expect(await sql`select from events where workspace_id = ${team.workspaceId} and verb = 'cell.set'`).toHaveLength(0);
});

test('another workspace syncs nothing, even when its page claims to be in this one', async ({team, newTeam}) => {
  const {page: insider} = await team.join('owner');
  await importCsv(insider, 'Name,Website\nConfidential Fund,confidential.example\n', 'Confidential.csv');
  const {page: outsider} = await (await newTeam()).join('owner', 'Outsider');
  const frames: string[] = [];
  outsider.on('websocket', socket => socket.on('framereceived', ({payload}) => frames.push(String(payload))));
  await outsider.route('**/api/session*', async route => {
    const session = await (await route.fetch()).json();
    await route.fulfill({json: {...session, identity: {...session.identity, workspaceId: team.workspaceId}}});
  });
  await outsider.goto(insider.url());
  await expect(outsider.getByText('There is no such sheet in your workspace')).toBeVisible();
  expect(frames.join()).toContain('pokeEnd');
  expect(frames.join()).not.toMatch(/confidential/i);
  expect(frames.join()).not.toContain(team.workspaceId);
});
