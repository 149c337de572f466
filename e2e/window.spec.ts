import {expect, test} from './support/fixtures.ts';
import {focusCell, importTable, openSameSheet, row, saved, sheetReady, typeInCell} from './support/sheet.ts';

const ROWS = 4000;
const name = (number: number) => `Fund ${String(number).padStart(4, '0')}`;

test('a browser holds a window on the sheet, and still works on all of it', async ({team, sql}) => {
  const [{page}, colleague] = [await team.join('editor'), await team.join('editor', 'Colleague')];
  const numbers = Array.from({length: ROWS}, (_, index) => index + 1);
  await importTable(page, ['Name,Code,Note', ...numbers.map(n => `${name(n)},code ${n},`)].join('\n'));
  const viewport = page.locator('.ag-grid-viewport');
  const cellsOf = (column: string) => sql`
    select r.cells->>c.id as text from records r join columns c using (sheet_id)
    where r.workspace_id = ${team.workspaceId} and c.name = ${column} and r.cells->>c.id <> '' order by r.position`;

  await test.step('rows far from the screen are never sent', async () => {
    let heard = '';
    colleague.page.on('websocket', socket => socket.on('framereceived', ({payload}) => (heard += payload)));
    await openSameSheet(colleague.page, page);
    await expect.poll(() => heard).toContain(name(100));
    const fetched = await colleague.page.evaluate(() => performance.getEntriesByType('resource').map(({name}) => name));
    expect(fetched.filter(url => url.includes('/api/session'))).toHaveLength(1);
    await typeInCell(page, name(2), 'Code', 'code 2, seen');
    await expect(row(colleague.page, name(2))).toContainText('code 2, seen');
    expect(new Set(heard.match(/Fund \d{4}/g)).size).toBeLessThan(300);
  });

  await test.step('a fast scroll shows no row in another’s place', async () => {
    const seen = await viewport.evaluate(async (element, rows) => {
      const pairs = new Set<string>();
      for (let frame = 0; frame < 240; frame++) {
        if (frame % 6 === 0) element.scrollTop = ((frame * 7919) % rows) * 32;
        await new Promise(requestAnimationFrame);
        for (const line of element.querySelectorAll('.ag-row')) {
          const place = line.querySelector('[aria-label^="Row "]')?.getAttribute('aria-label')?.match(/\d+/)?.[0];
          const shown = line.textContent?.match(/Fund 0*(\d+)/)?.[1];
          if (place && shown) pairs.add(`${place} ${shown}`);
        }
      }
      return [...pairs].map(pair => pair.split(' '));
    }, ROWS);
    expect(seen.length).toBeGreaterThan(100);
    expect(seen.filter(([place, shown]) => place !== shown)).toEqual([]);
  });

  await test.step('a range is copied and pasted past the window', async () => {
    await viewport.evaluate(element => element.scrollTo({top: 2998 * 32}));
    await focusCell(page, name(3001), 'Code');
    await page.keyboard.press('Control+Shift+ArrowDown');
    await expect(page.getByText('1,000 rows × 1 column selected')).toBeVisible();
    await page.keyboard.press('Control+c');
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain('code 3500');
    await viewport.evaluate(element => element.scrollTo({top: 0}));
    await focusCell(page, name(1), 'Note');
    await page.keyboard.press('Control+v');
    await expect
      .poll(async () => (await cellsOf('Note')).map(({text}) => text))
      .toEqual(numbers.slice(3000).map(n => `code ${n}`));
    await saved(page);
  });

  await test.step('another filter is shown from its first row', async () => {
    await viewport.evaluate(element => element.scrollTo({top: 3500 * 32}));
    await expect(row(page, name(3505))).toBeInViewport();
    await page.getByRole('searchbox').fill('code 2');
    await expect(row(page, name(2))).toBeInViewport();
  });

  await test.step('a search finds a distant row, and counts follow an edit out of sight', async () => {
    const noted = colleague.page.locator('.ag-header-cell').filter({hasText: 'Note'});
    await page.getByRole('searchbox').fill('fund 2345');
    await expect(row(page, name(2345)).getByLabel('Row 1', {exact: true})).toBeVisible();
    await noted.first().click({button: 'right'});
    await colleague.page.getByRole('menuitem', {name: 'Filter…'}).click();
    await colleague.page.getByLabel('The cell is').selectOption('missing');
    await expect(colleague.page.getByText('3,000 of 4,000 rows')).toBeVisible();
    await typeInCell(page, name(2345), 'Note', 'found');
    await expect(colleague.page.getByText('2,999 of 4,000 rows')).toBeVisible();
  });
});

test('a sheet that is taller than the browser’s tallest page scrolls to every part', async ({team, sql}) => {
  const {page} = await team.join('editor');
  await importTable(page, `Name\n${name(1)}`);
  await sql`
    insert into records (id, workspace_id, sheet_id, position, cells)
    select r.id || n, r.workspace_id, r.sheet_id, r.position + n, jsonb_build_object(s.name_column_id, 'Far ' || n || '.')
    from records r join sheets s on s.id = r.sheet_id, generate_series(2, 40000) n where r.workspace_id = ${team.workspaceId}`;
  // The grid measures the limit with an empty element. This makes it a million pixels, or 31,250 rows.
  await page.addInitScript(() => {
    const styles = new CSSStyleSheet();
    styles.replaceSync('body > div:not([id]):empty {max-height: 1000000px}');
    document.adoptedStyleSheets = [styles];
  });
  await page.reload();
  await expect(page.locator('header').getByText('40,000 records')).toBeVisible();
  const viewport = page.locator('.ag-grid-viewport');
  await expect.poll(() => viewport.evaluate(element => Math.round(element.scrollHeight / 1000))).toBe(1000);

  for (const [part, number] of [
    [1, 40_000],
    [0.7, 27_995],
    [0.25, 10_005],
  ]) {
    await viewport.evaluate(
      (element, at) => element.scrollTo({top: at * (element.scrollHeight - element.clientHeight)}),
      part,
    );
    await expect(row(page, `Far ${number}.`).getByLabel(`Row ${number}`)).toBeInViewport();
  }
  await focusCell(page, 'Far 10005.', 'Name');
  await page.keyboard.press('Control+ArrowDown');
  await expect(row(page, 'Far 40000.').locator('.ag-cell-focus')).toBeInViewport();
});

test('a window that cannot connect says so, keeps what is typed, and recovers without a reload', async ({team}) => {
  const {page} = await team.join('editor');
  let isBlocked = true;
  await importTable(page, `Name,Note\n${name(1)},\n${name(2)},`);
  await page.routeWebSocket(/\/presence\/window\//, socket => (isBlocked ? socket.close() : socket.connectToServer()));
  await page.reload();
  const banner = page.getByText('The server has not yet listed this sheet’s rows');
  await expect(banner).toBeVisible();
  await typeInCell(page, name(2), 'Note', 'meanwhile');
  await saved(page);
  await page.getByRole('searchbox').fill('meanwhile');
  isBlocked = false;
  await expect(page.getByText('1 of 2 rows')).toBeVisible();
  await expect(row(page, name(2))).toContainText('meanwhile');
  await expect(banner).toHaveCount(0);
});

test('what is typed or pasted during a far jump waits for it', async ({team, sql}) => {
  const {page} = await team.join('editor');
  const lines = Array.from({length: 900}, (_, index) => `${name(index + 1)},${index < 600 ? 'old' : ''}`);
  await importTable(page, ['Name,Note', ...lines].join('\n'));
  let answers = Promise.resolve();
  await page.routeWebSocket(/\/presence\/window\//, socket =>
    socket.connectToServer().onMessage(message => answers.then(() => socket.send(message))),
  );
  await page.reload();
  await sheetReady(page);
  await page.evaluate(() => navigator.clipboard.writeText('pasted'));
  await focusCell(page, name(1), 'Note');

  const {promise, resolve} = Promise.withResolvers<void>();
  answers = promise;
  await page.keyboard.press('Control+ArrowDown');
  await page.keyboard.type('typed here');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Control+v');
  resolve();
  const changed = () => sql`
    select r.cells->>s.name_column_id as name, r.cells->>c.id as note
    from records r join sheets s on s.id = r.sheet_id join columns c on c.sheet_id = s.id and c.name = 'Note'
    where r.workspace_id = ${team.workspaceId} and r.cells->>c.id not in ('old', '') order by r.position`;
  await expect.poll(changed).toEqual([
    {name: name(600), note: 'typed here'},
    {name: name(601), note: 'pasted'},
  ]);
});
