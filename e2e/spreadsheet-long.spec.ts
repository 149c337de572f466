import {expect, test} from './support/fixtures.ts';
import {block, focusCell, importCsv, row, saved} from './support/sheet.ts';

const ROWS = 2500;
const name = (number: number) => `Fund ${String(number).padStart(4, '0')}`;

test('a sheet far longer than the rows that the grid holds behaves as one whole', async ({team}) => {
  const {page} = await team.join('editor');
  const lines = Array.from({length: ROWS}, (_, index) => `${name(index + 1)},${index % 5 ? `f${index}.example` : ''}`);
  await importCsv(page, ['Name,Website', ...lines].join('\n'));
  const viewport = page.locator('.ag-grid-viewport');
  const scrollToRow = (number: number) =>
    viewport.evaluate((element, top) => element.scrollTo({top}), (number - 3) * 32);
  const focused = page.locator('.ag-cell-focus');

  await test.step('keys reach the far end, and an edit lands on its record', async () => {
    await focusCell(page, name(1), 'Name');
    await page.keyboard.press('Control+ArrowDown');
    await page.keyboard.type('Zed last');
    await page.keyboard.press('Enter');
    await expect(row(page, 'Zed last').getByLabel(`Row ${ROWS}`)).toBeInViewport();
    await saved(page);
  });

  await test.step('scrolling leaves the cursor where it was, and is not pulled back to it', async () => {
    await scrollToRow(1200);
    await expect(row(page, name(1200)).getByLabel('Row 1200')).toBeInViewport();
    await focusCell(page, name(1200), 'Name');
    // A screen reader counts the two rows of headers too.
    await expect(row(page, name(1200))).toHaveAttribute('aria-rowindex', '1202');
    await expect(page.getByRole('grid')).toHaveAttribute('aria-rowcount', String(ROWS + 2));
    for (const number of [1360, 2000, 1360]) {
      await scrollToRow(number);
      await expect(row(page, name(number))).toBeInViewport();
      await expect(focused).toHaveCount(0);
    }
    await scrollToRow(1200);
    await expect(focused).toHaveText(name(1200));
    await scrollToRow(100);
    await expect(row(page, name(100))).toBeInViewport();
    await page.keyboard.press('ArrowDown');
    await expect(focused).toHaveText(name(1201));
    await expect(focused).toBeInViewport();
  });

  await test.step('the cursor walks over the seam between two pages of rows', async () => {
    await scrollToRow(1345);
    await focusCell(page, name(1345), 'Name');
    for (let presses = 0; presses < 40; presses++) await page.keyboard.press('ArrowDown');
    await expect(focused).toHaveText(name(1385));
    await expect(focused).toBeFocused();
  });

  await test.step('an open block keeps its place', async () => {
    await page.getByLabel('Row 1380').click();
    await expect(block(page)).toBeInViewport();
    await scrollToRow(10);
    await expect(row(page, name(10))).toBeInViewport();
    await scrollToRow(1380);
    await expect(block(page)).toBeInViewport();
    await page.getByLabel('Row 1380').click();
  });

  await test.step('a range, a sort and a filter take in every row', async () => {
    await focusCell(page, name(1381), 'Name');
    await page.keyboard.press('Control+Shift+ArrowUp');
    await expect(page.getByText('1,381 rows × 1 column selected')).toBeVisible();
    await expect(row(page, name(1)).locator('.name-cell.in-range')).toBeInViewport();
    await page.keyboard.press('Escape');
    await page.locator('.ag-header-cell').filter({hasText: 'Website'}).first().click({button: 'right'});
    await page.getByRole('menuitem', {name: 'Filter…'}).click();
    await page.getByLabel('The cell is').selectOption('missing');
    await expect(page.getByRole('button', {name: 'Fire on 500 rows'})).toBeVisible();
    await page.keyboard.press('Escape');
    await scrollToRow(500);
    await expect(row(page, name(2496)).getByLabel('Row 500')).toBeInViewport();
    await page.locator('.ag-header-cell').filter({hasText: 'Name'}).first().click({button: 'right'});
    await page.getByRole('menuitem', {name: 'Sort descending'}).click();
    await scrollToRow(3);
    await expect(row(page, name(2496)).getByLabel('Row 1', {exact: true})).toBeInViewport();
  });
});
