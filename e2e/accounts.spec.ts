import {expect, PASSWORD, test} from './support/fixtures.ts';
import {cell, chooseFile, importCsv, saved, typeInCell} from './support/sheet.ts';

test('an owner invites an editor, who joins once, signs out and signs in', async ({team, newPage}) => {
  const {page: owner} = await team.join('owner');
  await owner.goto('/members');
  await owner.getByRole('button', {name: 'Make an invitation link'}).click();
  const link = await owner.getByLabel(/Invitation link/).inputValue();

  const page = await newPage();
  const email = `invited-${team.workspaceId.toLowerCase()}@team.test`;
  await page.goto(link);
  await page.getByLabel('Your name').fill('Invited editor');
  await page.getByLabel('E-mail').fill(email);
  await page.getByLabel(/Password/).fill(PASSWORD);
  await page.getByRole('button', {name: 'Join the workspace'}).click();
  await expect(page.getByRole('button', {name: 'Try the sample'})).toBeVisible();
  await expect(owner.getByRole('row', {name: /Invited editor/})).toContainText(email);

  await page.getByRole('button', {name: /Account of/}).click();
  await page.getByRole('menuitem', {name: 'Sign out'}).click();
  await expect(page.getByRole('heading', {name: 'Sign in'})).toBeVisible();
  await page.goto(link);
  await expect(page.getByRole('alert')).toContainText('expired or has been used');

  await page.goto('/');
  await page.getByLabel('E-mail').fill(email.toUpperCase());
  await page.getByLabel('Password').fill('not the password');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('is wrong');
  await page.getByLabel('Password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await saved(page);
});

test('an ended login is announced, pauses editing, and keeps the edit that was waiting', async ({team, sql}) => {
  const {page, userId} = await team.join('editor');
  await importCsv(page, 'Name,Website\nCopper Wren,copperwren.example\n');
  await sql`delete from auth_sessions where "userId" = ${userId}`;
  await typeInCell(page, 'copperwren', 'Name', 'Copper Wren Trust');
  await expect(page.getByLabel('Sync status')).toContainText('Signed out');
  await (await cell(page, 'copperwren', 'Name')).dblclick();
  await expect(page.locator('.ag-cell-inline-editing')).toHaveCount(0);

  await page.getByRole('button', {name: 'Sign in again'}).click();
  await page.getByLabel('Password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await saved(page);
  const stored = () => sql`select cells::text from records where workspace_id = ${team.workspaceId}`;
  await expect.poll(async () => (await stored())[0]?.cells).toContain('Copper Wren Trust');
});

test('a file that cannot be read is refused with its line, and a pasted table is taken', async ({team}) => {
  const {page} = await team.join('editor');
  await chooseFile(
    page,
    'Broken.csv',
    'Name,Website\nCopper Wren,copperwren.example\n"Averlock,averlock.example\nMore,more.example\n',
  );
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(/quote.*line 3 is not closed/);
  await page.keyboard.press('Escape');

  await page.evaluate(() =>
    navigator.clipboard.writeText('Name\tWebsite\nFondation Clairsaule é\tclairsaule.example\n'),
  );
  await page.keyboard.press('Control+v');
  await expect(page.getByRole('dialog').getByRole('cell', {name: 'Fondation Clairsaule é'})).toBeVisible();
  await expect(page.getByRole('button', {name: 'Import 1 record'})).toBeEnabled();
});
