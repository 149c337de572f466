import {readFileSync} from 'node:fs';
import type {Page} from '@playwright/test';
import {jsonb} from '../../server/core/database/sql.ts';
import {splitRows} from '../../server/sheets/tables/split-rows.ts';
import {randomId} from '../../zero-schema/core/ids.ts';
import {counted} from '../../zero-schema/core/words.ts';
import {editsDuring} from './editing.ts';
import {floorFirstScreen} from './opening.ts';
import type {Base, Report} from './report.ts';
import {nameAt} from './rig/data.ts';
import {floorOf, newPage, winnowPair, withPair} from './rig/pages.ts';
import {peakMegabytes} from './rig/peak-memory.ts';
import {inputAt, timeToPaint, watch} from './rig/probe.ts';
import {settle} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';
import {cellsOf} from './rig/seed.ts';
import {LARGE, MEDIUM, SMALL} from './rig/sizes.ts';
import {type EditTimes, typeEdits} from './rig/type-edit.ts';

const LAST_ON_SCREEN = 19;
const FLOOR_CHUNK_ROWS = 1000;
const LONGEST_IMPORT_MS = 900_000;
const WORKER_MB = 1500;
const ALL_ROWS = 'Import, all rows';

/** In milliseconds. The upload is a part of the other two. */
type ImportTimes = {upload: number; firstRows: number; allRows: number};

async function atHome<Result>(rig: Rig, use: (page: Page) => Promise<Result>): Promise<Result> {
  const page = await newPage(rig, rig.me);
  await page.goto(rig.winnow.url);
  await page.getByRole('link', {name: 'Funders'}).first().waitFor();
  await settle();
  return use(page).finally(() => page.context().close());
}

/** Runs in the page. A file goes in parts, one after another. */
function uploadedAt(): number {
  const upload = performance
    .getEntriesByType('resource')
    .findLast(({name}) => new URL(name).pathname === '/api/uploads');
  if (!upload) throw new Error('Nothing was uploaded.');
  return performance.timeOrigin + upload.startTime + upload.duration;
}

/**
 * The time that a person waits: from choosing the file to its preview, and from pressing Import to the rows. Import is
 * pressed as soon as it can be, so nothing is done while the person would be reading.
 */
async function importFile({csvFile, size}: Rig, page: Page): Promise<ImportTimes> {
  const ready = {selector: 'form:has([aria-label="First rows"]) [type=submit]:enabled'};
  const preview = await timeToPaint(page, ready, () => page.setInputFiles('input[type=file]', csvFile));
  const upload = (await page.evaluate(uploadedAt)) - (await inputAt(page));
  const lastOnScreen = {selector: `[row-index="${LAST_ON_SCREEN}"] .ag-cell`, text: nameAt(LAST_ON_SCREEN + 1)};
  const firstRows = await watch(page, lastOnScreen);
  const whole = {selector: 'body:not(:has(progress[aria-label="Import"])) header', text: counted(size, 'record')};
  const allRows = await watch(page, whole, LONGEST_IMPORT_MS);
  await page.click(ready.selector, {force: true});
  const [firstAt, allAt] = [await firstRows(), await allRows()];
  const began = (await inputAt(page)) - preview;
  return {upload, firstRows: firstAt - began, allRows: allAt - began};
}

/** Winnow's own splitter with nothing guessed or checked, and inserts that wait for nobody, under an open bare page. */
async function importToFloor(rig: Rig): Promise<number> {
  const {sql, pageUrl} = floorOf(rig);
  const sheet = randomId(10);
  const page = await newPage(rig, undefined);
  await page.goto(pageUrl(sheet));
  await page.locator('body[data-loaded="0"]').waitFor({state: 'attached'});
  const whole = await watch(page, {selector: `body[data-loaded="${rig.size}"]`}, LONGEST_IMPORT_MS);
  await settle();
  const began = Date.now();
  const rows = [...splitRows(readFileSync(rig.csvFile, 'utf8'), {separator: ',', spaced: false})].slice(1);
  for (let start = 0; start < rows.length; start += FLOOR_CHUNK_ROWS) {
    const chunk = rows.slice(start, start + FLOOR_CHUNK_ROWS).map(({cells}) => cellsOf(cells));
    await sql`
      insert into records (id, sheet, position, cells)
      select ${sheet}::text || '-' || (${start} + n), ${sheet}, ${start} + n, cells
      from jsonb_array_elements(${jsonb(sql, chunk)}) with ordinality listed (cells, n)`;
  }
  const elapsed = (await whole()) - began;
  await page.context().close();
  return elapsed;
}

/** Two people go on editing another sheet while a third page imports, as often as it takes to time enough edits. */
async function measureColleague(rig: Rig, report: Report): Promise<void> {
  await withPair(rig, winnowPair(rig), async (mine, theirs) => {
    const during: EditTimes[] = [];
    async function editDuringImport(page: Page): Promise<void> {
      let isOver = false;
      const importing = importFile(rig, page).finally(() => (isOver = true));
      const [edits] = await Promise.all([typeEdits(mine, theirs, () => !isOver), importing]);
      during.push(...edits);
    }
    while (during.length < rig.effort.keys) await atHome(rig, editDuringImport);
    report.add(rig.size, editsDuring('an import', during, report));
  });
}

export async function measureImport(rig: Rig, report: Report): Promise<void> {
  const {size, effort, winnow} = rig;
  const firstScreen = await floorFirstScreen(rig, report);
  const [ours, floor]: [ImportTimes[], number[]] = [[], []];
  let peak = 0;
  // A round can take minutes, so the lines are brought up to date after each.
  while (ours.length < effort.slowRounds) {
    const importOnce = async (): Promise<unknown> => ours.push(await atHome(rig, page => importFile(rig, page)));
    peak = Math.max(peak, await peakMegabytes([winnow.children.worker ?? 0], importOnce));
    if (size !== LARGE) floor.push(await importToFloor(rig));
    reportImports(size, report, {ours, floor, firstScreen, peak});
  }
  if (size === SMALL) await measureColleague(rig, report);
}

type Imports = {ours: ImportTimes[]; floor: number[]; firstScreen: Base; peak: number};

function reportImports(size: number, report: Report, {ours, floor, firstScreen, peak}: Imports): void {
  const isLarge = size === LARGE;
  report.add(size, {
    name: `Import, first rows painted${isLarge ? ' after the upload' : ''}`,
    unit: 'ms',
    samples: ours.map(({firstRows, upload}) => firstRows - (isLarge ? upload : 0)),
    base: firstScreen,
    target: {atMost: 1.5},
  });
  report.add(size, {
    name: ALL_ROWS,
    unit: 'ms',
    samples: ours.map(({allRows}) => allRows),
    ...(isLarge
      ? {base: report.ours(MEDIUM, ALL_ROWS), target: {atMost: 12}}
      : {base: {name: 'floor', samples: floor}, target: {atMost: 1.5}}),
  });
  report.add(size, {
    name: 'Import, the worker’s peak memory',
    unit: 'MB',
    samples: [peak],
    ...(isLarge && {base: {name: 'the bound', samples: [WORKER_MB]}, target: {below: 1}}),
  });
}
