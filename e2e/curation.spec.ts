import {expectAccessible} from './support/accessibility.ts';
import {expect, test} from './support/fixtures.ts';
import {block, cell, focusCell, openSameSheet, openSample, saved} from './support/sheet.ts';
import {chooseEntityPulse, listed, MEDIA, press, selected, sizeOf} from './support/stories.ts';

test('two people triage a run of 240 by keyboard, finalize, re-fire and see only what is new', async ({team, sql}) => {
  test.setTimeout(360_000);
  const {page: first} = await team.join('owner');
  const {page: second} = await team.join('editor');
  await openSample(first);
  await chooseEntityPulse(first);
  await openSameSheet(second, first);
  await chooseEntityPulse(second);

  await focusCell(first, 'Averlock', MEDIA);
  await first.keyboard.press('f');
  const counts = await cell(second, 'Averlock', MEDIA);
  await expect(counts).toContainText(/^\d{3} pending✓ 0/, {timeout: 60_000});
  const total = Number.parseInt(await counts.innerText(), 10);
  expect(total).toBeGreaterThanOrEqual(240);
  await expect(selected(first)).toHaveAttribute('aria-setsize', `${total}`);

  await test.step('a colleague’s decision shows without moving the selection', async () => {
    await focusCell(second, 'Averlock', MEDIA);
    await second.keyboard.press('Enter');
    await expect(selected(second)).toHaveAttribute('aria-setsize', `${total}`);
    const reading = await selected(first).getAttribute('data-item-id');
    await press(second, ['j', 'a', 'c', 'x', 'x']);
    await expect(counts).toContainText('✕ 2');
    await second.keyboard.press('ControlOrMeta+z');
    await expect(await cell(first, 'Averlock', MEDIA)).toContainText(/✓ 1.*\+ 1.*✕ 1/);
    await expect(selected(first)).toHaveAttribute('data-item-id', reading ?? '');
  });

  await test.step('every key lands on the next item', async () => {
    const left = total - 3 - 5;
    const keys = Array.from({length: left}, (_, index) => (index % 12 === 0 ? 'a' : index % 12 === 1 ? 'c' : 'x'));
    await press(first, keys);
    const tally = (key: string) => keys.filter(each => each === key).length + 1;
    const expected = new RegExp(`^5 pending✓ ${tally('a')} .*\\+ ${tally('c')} .*✕ ${tally('x')} `);
    await expect(counts).toContainText(expected, {timeout: 90_000});
    await saved(first);
    const [{links}] = await sql`
      select r.cells->>(s.targets->>'media-mentions') as links from records r join sheets s on s.id = r.sheet_id
      where s.workspace_id = ${team.workspaceId} order by position limit 1`;
    expect(links.split('\n')).toHaveLength(tally('a'));
  });

  await test.step('a finalized card is read-only for both', async () => {
    await press(first, ['s']);
    await expect(first.getByRole('dialog')).toContainText('5 items will stay undecided');
    await first.keyboard.press('ControlOrMeta+Enter');
    await expect(counts).toContainText(/Finalized · \d+ kept/);
    await expect(block(second)).toContainText('finalized by Owner');
    await expect(block(second).getByRole('heading', {name: `Raw: ${total} items`})).toBeVisible();
    await expect(listed(second, 'Final').first()).toContainText(/Canonical|Context/);
    await expect(block(second).getByRole('button', {name: 'Discard'})).toHaveCount(0);
  });

  await test.step('a new run shows only what nobody has decided', async () => {
    await first.keyboard.press('f');
    await expect(counts).toContainText(/^5 pending✓ [1-9]/, {timeout: 60_000});
    await expect(listed(second).filter({hasNotText: /Canonical ·|Context ·|Discarded ·/})).toHaveCount(5);
  });
});

test('bulk actions, reasons, a new brief and the run history', async ({team}) => {
  test.setTimeout(120_000);
  const {page} = await team.join('owner');
  const dialog = page.getByRole('dialog');
  await openSample(page);
  await chooseEntityPulse(page);
  const counts = await focusCell(page, 'Copper Wren', MEDIA);
  await page.keyboard.press('f');
  await expect(counts).toContainText(/pending✓ 0/, {timeout: 60_000});
  await expect(block(page)).toContainText('Extractive');
  const total = await sizeOf(page);

  await block(page).getByRole('button', {name: 'Bulk'}).click();
  await page.getByRole('menuitem', {name: 'Discard below a confidence'}).click();
  await dialog.getByLabel('Below').fill('40');
  await expect(dialog.getByRole('listitem')).toHaveText([/cocktail bar/, /cocktail bar/, /cocktail bar/]);
  await dialog.getByRole('button', {name: 'Discard 3 items'}).click();
  await expect(counts).toContainText('✕ 3');
  await saved(page);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(counts).toContainText(`${total} pending`);

  await page.keyboard.press('Shift+X');
  await dialog.getByLabel('Reason').fill('Too local');
  await page.keyboard.press('Enter');
  await page.keyboard.press('a');
  await expect(counts).toContainText(/✓ 1.*✕ 1/);
  await block(page).getByRole('button', {name: 'Refresh summary'}).click();
  await expect(block(page)).toContainText('of kept items');
  await expectAccessible(page, '.pulse');

  await block(page).getByRole('button', {name: 'Brief', exact: true}).click();
  await dialog.getByRole('textbox').fill('Cocktails');
  await dialog.getByLabel('Re-fire this category').check();
  await dialog.getByRole('button', {name: 'Re-fire with this brief'}).click();
  await expect(block(page).getByRole('button', {name: 'Run history 2'})).toBeVisible();
  await expect(counts).toContainText(`${total - 2} pending✓ 1`, {timeout: 60_000});
  await block(page).getByRole('button', {name: 'Most relevant'}).click();
  await expect(selected(page)).toContainText(/Rel 95.*cocktail bar/);

  await block(page).getByRole('button', {name: 'Run history 2'}).click();
  const earlier = page.getByRole('dialog', {name: 'Run history'}).getByRole('listitem').last();
  await expect(earlier).toContainText('1 canonical, 0 context, 1 discarded');
  await earlier.getByRole('button', {name: 'Open'}).click();
  await expect(listed(page, 'As it stands now')).toHaveCount(2);
  await block(page).getByRole('button', {name: 'Run history 2'}).click();
  await earlier.getByRole('button', {name: 'Prune'}).click();
  await page.getByRole('button', {name: 'Prune for good'}).click();
  await expect(block(page).getByRole('button', {name: 'Run history 1'})).toBeVisible();
});
