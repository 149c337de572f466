import {expectAccessible} from './support/accessibility.ts';
import {expect, test} from './support/fixtures.ts';
import {openSample, saved} from './support/sheet.ts';
import {
  checkNow,
  decideUpdate,
  inHand,
  moveAMonthOn,
  openWhatsNew,
  prepareSample,
  totals,
  update,
  updates,
} from './support/whats-new.ts';

test('from a first check, through a month’s changes, to decisions and a schedule', async ({team}) => {
  test.setTimeout(300_000);
  const {page} = await team.join('owner');
  await page.setViewportSize({width: 1280, height: 800});
  const shoot = (name: string) => page.screenshot({path: test.info().outputPath(`${name}.png`)});
  const tab = page.getByRole('navigation', {name: 'Sheet'}).getByRole('link', {name: 'What’s new'});
  await openSample(page);
  await prepareSample(page);
  await openWhatsNew(page);
  await expect(page.getByText('See what is new at these organisations')).toBeVisible();

  await page.getByRole('button', {name: 'Never checked'}).click();
  await page.getByRole('combobox', {name: 'Check', exact: true}).selectOption('Monthly');
  await expect(page.getByText(/^Next on /)).toBeVisible();
  await expect(page.getByRole('checkbox', {name: 'Apply page'})).toBeChecked();
  await shoot('plan');
  await page.keyboard.press('Escape');

  await checkNow(page);
  await expect(totals(page)).toContainText(/\d+ new at \d+ organisations/);
  await expect(page.getByRole('button', {name: 'Checked today · monthly'})).toBeVisible();
  await shoot('first-check');

  const first = await inHand(page).getAttribute('data-item-id');
  await page.keyboard.press('a');
  await expect(updates(page).locator(`[data-item-id="${first}"]`)).toContainText('Kept');
  await expect(inHand(page)).not.toHaveAttribute('data-item-id', first ?? '');
  await expect(page.getByRole('button', {name: 'Kept 1'})).toBeVisible();
  const group = updates(page).locator('.update-group').first();
  await page.keyboard.press('Shift+D');
  await expect(group).toContainText('Decided');
  await saved(page);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(group).toContainText('to decide');
  await page.keyboard.press('k');
  await group.getByRole('button', {name: /^\d+ more$/}).click();
  await expect.poll(() => group.locator('.update').count()).toBeGreaterThan(3);

  await moveAMonthOn(page);
  await checkNow(page);
  await expect(update(page, 'Spring round opens')).toContainText(/Open call.*closes/);
  await expect(update(page, 'New chief executive named')).toContainText('Leadership');
  // The first check's undecided stories are counted apart, and do not come back as new.
  await expect(totals(page)).toContainText(
    /^10 new at 5 organisations\. Nothing new at 1\. 1 could not be checked\..*undecided from before/,
  );
  await expect(tab).toContainText('10');

  await decideUpdate(page, 'Spring round opens', 'a');
  await decideUpdate(page, 'Otters return', 'x');
  await expect(update(page, 'Otters return')).toContainText('Discarded');
  await expect(update(page, 'Phone is now')).toContainText('The sheet said');
  await decideUpdate(page, 'Leader is now Sunniva Aldercott', 'a');
  await expect(update(page, 'Leader is now')).toContainText('Cell updated');
  await expect(tab).toContainText('7');
  await shoot('changed-facts');
  await update(page, 'How to apply').click({position: {x: 4, y: 4}});
  await expect(inHand(page).locator('ins')).toContainText(['with or without charity status', 'small']);
  await expect(inHand(page).locator('del')).toHaveText('such');
  await shoot('month-later');
  await expectAccessible(page);

  await page.getByRole('button', {name: /could not be checked/}).click();
  await expect(page.getByRole('listitem').filter({hasText: 'Copper Wren'})).toContainText('503');
  await shoot('unchecked');
  await page.keyboard.press('Escape');

  await page.getByRole('button', {name: 'Closing soon'}).click();
  await expect(page.getByRole('list', {name: 'Closing soon'})).toContainText('Spring round opens');
  await shoot('closing');

  await page.getByRole('button', {name: /^Everything/}).click();
  await expect(
    updates(page)
      .getByText(/^Undecided since/)
      .first(),
  ).toBeVisible();
  await shoot('everything');
  await page.getByRole('searchbox', {name: 'Search headlines and text'}).fill('tracks mornings');
  await expect(updates(page).locator('.update')).toHaveText([/Otters return/]);
});
