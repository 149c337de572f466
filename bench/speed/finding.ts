import type {Page} from '@playwright/test';
import {counted} from '../../zero-schema/core/words.ts';
import {floorPaint} from './editing.ts';
import {type Base, median, type Report, spread} from './report.ts';
import {HEADERS, rowAt} from './rig/data.ts';
import {openSheet, winnowSubject} from './rig/pages.ts';
import {inputAt, type Sight, timeToPaint, watch} from './rig/probe.ts';
import {settle} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';
import {columnId, NAME_COLUMN, recordId, SHEET_ID} from './rig/seed.ts';
import {LARGE, SMALL} from './rig/sizes.ts';
import {repeat, timed} from './rig/timed.ts';
import {pause} from './rig/type-edit.ts';

const LAST_ON_SCREEN = 19;
/** The columns that have holes. Each has only one first use. */
const HOLED_COLUMNS = ['Website', 'Second theme', 'Notes'].map(name => HEADERS.indexOf(name));
const WEBSITE = HEADERS.indexOf('Website');

/** What Postgres says that a question's answer is: how many rows, and which is the last on the screen. */
type Answer = {count: number; position: number};

const showing = (position: number, column = 0): Sight => ({
  selector: `[row-index="${LAST_ON_SCREEN}"][row-business-key="${recordId(position)}"] [col-id="${columnId(column)}"]`,
  text: rowAt(position)[column],
});
const UNFILTERED = LAST_ON_SCREEN + 1;

/** Every name is words and then a number. */
async function sortedByName({winnow: {sql}, size}: Rig): Promise<Answer> {
  const [{position}] = await sql<[{position: number}]>`
    select position from records, jsonb_extract_path_text(cells, ${NAME_COLUMN}) name where sheet_id = ${SHEET_ID}
    order by rtrim(name, '0123456789'), length(name), name offset ${LAST_ON_SCREEN} limit 1`;
  return {count: size, position};
}

async function missingIn({winnow: {sql}}: Rig, column: number): Promise<Answer> {
  const [answer] = await sql<[Answer]>`
    select count(*)::int, (array_agg(position order by position))[${LAST_ON_SCREEN + 1}] as position from records
    where sheet_id = ${SHEET_ID} and not cells ? ${columnId(column)}`;
  return answer;
}

async function fromHeaderMenu(page: Page, column: string, entry: string): Promise<void> {
  const header = page.locator(`.ag-header-cell[col-id="${column}"]`);
  // The grid draws only the columns that are in sight.
  for (let scrolls = 0; scrolls < HEADERS.length && !(await header.isVisible()); scrolls++) {
    await page.locator('.ag-grid-viewport').evaluate(scroller => scroller.scrollBy(400, 0));
    await pause();
  }
  await header.click({button: 'right'});
  const item = page.getByRole('menuitem', {name: entry});
  await item.hover();
  await settle();
  await item.click();
}

async function sortTime(page: Page, {position}: Answer): Promise<number> {
  const ms = await timeToPaint(page, showing(position), () => fromHeaderMenu(page, NAME_COLUMN, 'Sort ascending'));
  await timeToPaint(page, showing(UNFILTERED), () => fromHeaderMenu(page, NAME_COLUMN, 'Stop sorting by this'));
  return ms;
}

/** Opening a filter may set the server reading its column, so a first use is timed from there, with no pause. */
async function filterTime(page: Page, column: number, {position}: Answer, use: 'first' | 'later'): Promise<number> {
  const choice = page.getByLabel('The cell is');
  const beside = column - 1;
  const painted = await watch(page, showing(position, beside));
  await fromHeaderMenu(page, columnId(column), 'Filter…');
  const openedAt = await inputAt(page);
  if (use === 'later') await choice.waitFor().then(settle);
  await choice.selectOption('missing');
  const ms = (await painted()) - (use === 'first' ? openedAt : await inputAt(page));
  await timeToPaint(page, showing(UNFILTERED, beside), () => choice.selectOption('any'));
  await page.keyboard.press('Escape');
  return ms;
}

const BY_NAME = {valueType: 'string', column: 'Name', reverse: false, blankPosition: 2, errorPosition: 1};
const IS_BLANK = {type: 'list', name: 'Website', columnName: 'Website', expression: 'isBlank(value)'};
const CHOSEN = {selection: [{v: {v: true, l: 'true'}}], omitBlank: false, omitError: false, invert: false};
const SORTING = {sorting: JSON.stringify({criteria: [{...BY_NAME, caseSensitive: false}]})};
const FILTERING = {engine: JSON.stringify({mode: 'row-based', facets: [{...IS_BLANK, ...CHOSEN}]})};

async function replyTimes(
  {openRefine, effort}: Rig,
  fields: Record<string, string>,
  {count}: Answer,
): Promise<number[]> {
  if (!openRefine) return [];
  return repeat(effort, async () => {
    await settle();
    const [ms, {filtered}] = await timed(async () =>
      (await openRefine.command('get-rows', {start: '0', limit: '25', ...fields})).json(),
    );
    if (filtered !== count) throw new Error(`OpenRefine found ${filtered} rows, not ${count}.`);
    return ms;
  });
}

function replyPlus(paints: number, replies: number[], report: Report): Base {
  if (paints === 0) return {name: 'OpenRefine', samples: replies};
  const paint = floorPaint(report);
  return {
    name: `OpenRefine’s ${spread(replies, 'ms')} + ${counted(paints, 'paint')}`,
    samples: paint.length === 0 ? [] : replies.map(ms => ms + paints * median(paint)),
  };
}

export async function measureFilters(rig: Rig, report: Report): Promise<void> {
  const {size, effort} = rig;
  const isLarge = size === LARGE;
  const add = (name: string, samples: number[], base: Base, atMost: number): void =>
    report.add(size, {name, unit: 'ms', samples, base, target: {atMost}});

  const missing = await missingIn(rig, WEBSITE);
  const filterBase = replyPlus(isLarge ? 0 : 2, await replyTimes(rig, FILTERING, missing), report);
  const wholeTable = await openSheet(rig, {...winnowSubject(rig), url: `${rig.winnow.url}/sheets/${SHEET_ID}`});
  const firstUses: number[] = [];
  for (const column of HOLED_COLUMNS) {
    firstUses.push(await filterTime(wholeTable, column, await missingIn(rig, column), 'first'));
  }
  report.add(size, {
    name: 'Missing-values filter, painted, on a column’s first use',
    unit: 'ms',
    samples: firstUses,
    ...(isLarge && {base: filterBase, target: {atMost: 1.5}}),
  });
  await wholeTable.context().close();

  const page = await openSheet(rig, winnowSubject(rig));
  const filters = await repeat(effort, () => filterTime(page, WEBSITE, missing, 'later'));
  add('Missing-values filter, painted', filters, filterBase, isLarge ? 0.5 : 1);

  const sorted = await sortedByName(rig);
  const sorts = await repeat(effort, () => sortTime(page, sorted));
  const sortBase = replyPlus(size === SMALL ? 1 : 0, await replyTimes(rig, SORTING, sorted), report);
  add('Sort, painted', sorts, sortBase, isLarge ? 0.4 : 1);
}
