import {callAs} from './support/api.ts';
import {expect, PASSWORD, test} from './support/fixtures.ts';
import {block, cell, focusCell, openSameSheet, openSample, saved} from './support/sheet.ts';
import {chooseEntityPulse, listed, MEDIA, press, selected, sizeOf} from './support/stories.ts';

async function twoInOneRow(team, name: string) {
  const [owner, editor] = [await team.join('owner'), await team.join('editor')];
  const [first, second] = [owner.page, editor.page];
  await openSample(first);
  await chooseEntityPulse(first);
  await openSameSheet(second, first);
  await chooseEntityPulse(second);
  const counts = await focusCell(first, name, MEDIA);
  await first.keyboard.press('f');
  await expect(counts).toContainText(/pending✓ 0/, {timeout: 60_000});
  await focusCell(second, name, MEDIA);
  await second.keyboard.press('Enter');
  await expect(selected(second)).toBeVisible();
  return {first, second, counts, editor};
}

test('two people triaging one row at full speed withdraw nothing of each other’s', async ({team, sql}) => {
  test.setTimeout(180_000);
  const {first, second} = await twoInOneRow(team, 'Averlock');
  await Promise.all([press(first, Array(25).fill('a')), press(second, Array(25).fill('x'))]);
  await Promise.all([saved(first), saved(second)]);
  const made = await sql`
    select f.state, e.verb, strpos(r.cells->>f.column_id, f.value) > 0 as "isInCell" from events e
    join findings f on f.id = e.args->>'itemId' join records r on r.id = f.record_id
    where e.workspace_id = ${team.workspaceId}`;
  expect(made.length).toBeGreaterThanOrEqual(25);
  for (const {verb, state, isInCell} of made) {
    expect([state, isInCell]).toEqual(verb === 'item.accept' ? ['canonical', true] : ['discarded', null]);
  }
});

test('a colleague’s decision, fire and finalize take neither my text nor my keys', async ({team, sql}) => {
  test.setTimeout(180_000);
  const {first, second, counts} = await twoInOneRow(team, 'Copper Wren');
  const itemId = await selected(first).getAttribute('data-item-id');
  await expect(selected(second)).not.toHaveAttribute('data-item-id', itemId);

  await first.keyboard.press('Shift+X');
  const dialog = first.getByRole('dialog');
  await dialog.getByLabel('Reason').fill('Too local');
  await callAs(second, 'item.accept', {itemId});
  await expect(dialog).toContainText('Editor accepted it');
  await first.keyboard.press('Enter');
  await expect(dialog.getByLabel('Reason')).toHaveValue('Too local');
  await dialog.getByRole('button', {name: 'Cancel'}).click();

  await press(first, ['w']);
  await first.keyboard.type('Ask the');
  await second.keyboard.press('f');
  await expect(block(first).getByRole('button', {name: 'Run history 2'})).toBeVisible();
  await first.keyboard.type(' trustees about');
  await expect(block(second).getByRole('button', {name: 'Finalize'})).toBeEnabled({timeout: 60_000});
  await press(second, ['s', 'ControlOrMeta+Enter']);
  await expect(counts).toContainText('Finalized · 1 kept');
  await first.keyboard.type(' this as soon as possible');
  await first.keyboard.press('Enter');
  const noted = async () => (await sql`select note, state from findings where id = ${itemId}`)[0];
  await expect.poll(noted).toEqual({note: 'Ask the trustees about this as soon as possible', state: 'canonical'});
  await expect(first.getByRole('button', {name: 'Finalized 0'})).toBeVisible();
});

test('prose cannot finalize, context has a place, and the queue goes back through all that was put off', async ({
  team,
}) => {
  test.setTimeout(120_000);
  const {page} = await team.join('owner');
  await openSample(page);
  await chooseEntityPulse(page);
  const counts = await focusCell(page, 'Copper Wren', MEDIA);
  await page.keyboard.press('f');
  await expect(counts).toContainText(/pending✓ 0/, {timeout: 60_000});
  const total = await sizeOf(page);
  await press(page, ['c', 's', 'Enter']);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(counts).toContainText(`${total - 1} pending`);
  await block(page).getByRole('group', {name: 'View'}).getByRole('button', {name: 'Context'}).click();
  await expect(listed(page)).toHaveText([/Context · Owner/]);
  await page.getByRole('button', {name: 'Has context 1'}).click();
  await page.screenshot({path: test.info().outputPath('context.png')});

  await page.getByRole('button', {name: 'Review queue'}).click();
  const left = page.getByText(/^\d+ items? left/);
  const current = page.locator('[data-item-id][aria-current=true]');
  const goBack = page.getByRole('button', {name: 'Go back to 3 undecided items'});
  for (let step = 0, count = Number.parseInt(await left.innerText(), 10); step < count; step++) {
    await expect(page.getByRole('article', {name: 'Reader'})).toBeVisible();
    if (step === 4) await page.screenshot({path: test.info().outputPath('queue.png')});
    await page.keyboard.press(step < count - 3 ? 'x' : 'l');
  }
  await goBack.click();
  for (const remaining of [2, 1, 0]) {
    await expect(current).toBeVisible();
    await page.keyboard.press('x');
    await expect(left).toContainText(`${remaining} item`);
  }
});

test('an edit that a command asked for replaces the text and gives the keys back', async ({team}) => {
  const {page} = await team.join('owner');
  await openSample(page);
  const hints = page.locator('.key-hints');
  await focusCell(page, 'Oxbury', 'Website');
  await expect(hints).not.toContainText('fire next');
  await press(page, ['Home', 'ArrowLeft']);
  await expect(hints).toContainText('fire next');
  await expect(hints).not.toContainText('accept');
  await page.keyboard.press('f');
  await page.keyboard.type('https://averlock.example');
  await press(page, ['Enter', 'f']);
  await expect(await cell(page, 'Oxbury', 'Website')).toHaveText('https://averlock.example');
  await expect(listed(page, 'Suggestions').first()).toBeVisible();

  await page.keyboard.press('a');
  await focusCell(page, 'Oxbury', 'Website');
  await page.keyboard.type('oxbury.example');
  await page.keyboard.press('Enter');
  await expect(await cell(page, 'Oxbury', 'News page')).toContainText('Stale');
  await page.getByRole('button', {name: 'To review 1'}).click();
  await focusCell(page, 'Oxbury', 'Website');
  await press(page, ['Home', 'ArrowLeft', 'h']);
  await expect(block(page).getByRole('button', {name: 'Still right'})).toBeVisible();
  await page.screenshot({path: test.info().outputPath('stale.png')});
  await page.keyboard.press('a');
  await expect(page.getByRole('button', {name: 'To review 0'})).toBeVisible();
});

test('a removed member’s tab stops syncing and is cleared', async ({team}) => {
  const [owner, editor] = [await team.join('owner'), await team.join('editor')];
  await openSample(owner.page);
  const socket = editor.page.waitForEvent('websocket', each => each.url().includes('/zero/'));
  await openSameSheet(editor.page, owner.page);
  const closed = (await socket).waitForEvent('close', {timeout: 3000});
  await callAs(owner.page, 'member.remove', {userId: editor.userId});
  await closed;
  await expect(editor.page.getByRole('heading', {name: 'Sign in'})).toBeVisible();
  const stores = await editor.page.evaluate(() => indexedDB.databases());
  expect(stores.filter(({name}) => name?.includes(editor.userId))).toEqual([]);
});

test('a used invitation says so before the form, and a fresh one works in the same tab', async ({team, newPage}) => {
  const {page: owner} = await team.join('owner');
  const invite = async () => (await callAs(owner, 'member.invite', {role: 'viewer'})).link;
  const used = await invite();
  const page = await newPage();
  const data = {token: used.split('#')[1], name: 'First', email: `${team.workspaceId}@team.test`, password: PASSWORD};
  await (await newPage()).request.post('/api/join', {data, headers: {origin: new URL(used).origin}});
  await page.goto(used);
  await expect(page.getByText('has expired or has been used')).toBeVisible();
  await expect(page.getByLabel('Your name')).toHaveCount(0);
  await page.goto(await invite());
  await page.getByLabel('Your name').fill('Second');
  await page.getByLabel('E-mail').fill(`second-${team.workspaceId}@team.test`);
  await page.getByLabel(/^Password/).fill(PASSWORD);
  await page.getByRole('button', {name: 'Join the workspace'}).click();
  await expect(page).toHaveURL('/');
});
