import {expectAccessible} from './support/accessibility.ts';
import {callAs} from './support/api.ts';
import {expect, test} from './support/fixtures.ts';
import {cell, chooseFile, focusCell, importCsv, row, saved, typeInCell} from './support/sheet.ts';

const BEFORE = `#,Name,Account ID,Website,Town,Fax
1,Alder Trust,0071,alder.example,York,1
2,Birch Fund,0072,birch.example,Hull,2
3,Cedar House,0073,cedar.example,Bath,3
4,Damson Aid,0074,damson.example,Ely,4
`;
const AFTER = `#,Name,Account ID,Website,Town,Fax,Owner
1,Acacia Society,70,acacia.example,Rye,0,Sam
2,Alder Trust,71,alder.example,Leeds,1,Sam
3,Birch Fund,72,birchfund.example,Derby,2,Kim
4,Cedar House Hospice,73,cedar.example,Wells,3,Kim
5,Elm Relief,75,elm.example,Deal,5,Kim
`;

test('a file updates a sheet by its ID, with its columns mapped, its pairs asked about and its conflicts settled', async ({
  team,
  sql,
}, info) => {
  const {page} = await team.join('editor', 'Edda');
  const shot = (name: string) => page.screenshot({path: info.outputPath(`${name}.png`)});
  await page.setViewportSize({width: 1280, height: 720});
  await importCsv(page, BEFORE);
  const [{id: sheetId}] = await sql`select id from sheets where workspace_id = ${team.workspaceId}`;
  const columns = await sql`select id, name from columns where sheet_id = ${sheetId}`;
  const idOf = (name: string) => columns.find(column => column.name === name)?.id;
  await callAs(page, 'column.update', {columnId: idOf('Town'), name: 'City'});
  await callAs(page, 'column.delete', {columnId: idOf('Fax')});
  await callAs(page, 'record.add', {sheetId, cells: {[idOf('Name')]: 'Elm Relief'}});
  const type = (n: number, column: string, text: string) =>
    callAs(page, 'cell.set', {recordId: `${sheetId}-${n}`, columnId: idOf(column), text});
  await type(1, 'Town', 'Ripon');
  await type(2, 'Town', 'Beverley');
  await expect(row(page, 'Elm Relief')).toBeVisible();
  await typeInCell(page, 'Birch', 'Website', 'birch.example/en');
  await saved(page);

  const dialog = page.getByRole('dialog');
  const press = (group: string, name: string) =>
    dialog.getByRole('group', {name: group, exact: true}).getByRole('button', {name, exact: true}).click();
  const apply = dialog.getByRole('button', {name: 'Update the sheet'});
  async function open(): Promise<void> {
    await page.getByRole('button', {name: 'Sheet menu'}).click();
    await page.getByRole('menuitem', {name: /^Update from a file/}).click();
    await expect(dialog).toBeVisible();
    await chooseFile(page, 'Again.csv', AFTER);
    await expect(dialog.getByLabel('Pair rows with records by')).toHaveValue(idOf('Account ID'));
  }

  await open();
  await expect(dialog).toContainText('2 likely pairs unanswered');
  await press('Cedar House Hospice and Cedar House', 'Same');
  await expect(dialog).toContainText('1 likely pair unanswered');
  await shot('pairs');
  await press('What to show', 'Columns 7');
  await expect(dialog.getByLabel('Column for Town')).toHaveValue(idOf('Town'));
  await expect(dialog.getByLabel('Column for Fax')).toHaveValue('skip');
  await dialog.getByLabel('Column for Owner').selectOption('skip');
  await expect(dialog).toContainText('Left out: Fax, Owner.');
  await shot('columns');
  await dialog.getByRole('button', {name: /^Likely pairs/}).click();
  await press('All likely pairs', 'Same');
  await expect(dialog).not.toContainText('unanswered');
  await expect(apply).toBeEnabled();
  await press('What to show', 'Conflicts 3');
  await press('All of City', 'File');
  await shot('conflicts');
  await expectAccessible(page, '[role=dialog]');

  await type(1, 'Town', 'Thirsk');
  await apply.click();
  await expect(dialog.getByRole('alert')).toContainText('has changed since this was shown');
  await expect(dialog.getByRole('row', {name: /^Alder/})).toContainText('Thirsk');
  await shot('changed-meanwhile');
  await press('City of Birch Fund', 'File');
  await apply.click();
  await expect(page.getByText('Updated: 5 records added or changed.')).toBeVisible();
  await expect(await cell(page, 'Birch', 'Website')).toHaveText('birch.example/en');
  await expect(row(page, 'Cedar House Hospice')).toBeVisible();
  const records = await sql`select cells from records where sheet_id = ${sheetId} order by position`;
  expect(records.map(({cells}) => `${cells[idOf('Account ID')]} ${cells[idOf('Town')]}`)).toEqual([
    '0071 Thirsk',
    '0072 Derby',
    '0073 Wells',
    '0074 Ely',
    '75 Deal',
    '70 Rye',
  ]);
  await shot('updated');

  await open();
  await expect(dialog).toContainText('Left out: Fax, Owner.');
  await apply.click();
  await expect(page.getByText('The file changed nothing.')).toBeVisible();
});

test('a merge names its records, and a cell’s history tells its own values from the merged record’s', async ({
  team,
}, info) => {
  const {page} = await team.join('editor', 'Edda');
  await importCsv(page, 'Name,Website\nHeron Trust,heron.example/york\nThe Heron Trust,heron.example/hull\n');
  await typeInCell(page, '/hull', 'Website', 'heron.example/leeds');
  await typeInCell(page, '/york', 'Website', 'heron.example/ripon');
  await saved(page);
  async function command(name: string): Promise<void> {
    await page.keyboard.press('Control+k');
    await page.keyboard.type(name);
    await page
      .getByRole('option', {name: new RegExp(name, 'i')})
      .first()
      .click();
  }
  await command('find duplicates');
  await page.getByRole('button', {name: 'Merge 2 records'}).click();
  await expect(page.getByText('Merged The Heron Trust into Heron Trust.')).toBeVisible();
  await page.getByRole('dialog').getByRole('button', {name: 'Close'}).click();
  await focusCell(page, '/ripon', 'Website');
  await command('cell history');
  await expect(page.getByRole('list', {name: 'Changes', exact: true})).toContainText(/At first\s*heron.example.york/);
  await expect(page.getByRole('region', {name: 'Merged in: The Heron Trust'})).toContainText(
    /leeds.*At first\s*heron.example.hull/,
  );
  await page.screenshot({path: info.outputPath('history.png')});
});
