import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import type {Page} from '@playwright/test';
import {jsonb} from '../../server/core/database/sql.ts';
import {splitRows} from '../../server/sheets/tables/split-rows.ts';
import {randomId} from '../../zero-schema/core/ids.ts';
import {counted} from '../../zero-schema/core/words.ts';
import type {Report} from './report.ts';
import {newPage, winnowPair, withPair} from './rig/pages.ts';
import {peakMegabytes} from './rig/peak-memory.ts';
import {inputAt, timeToPaint, watch} from './rig/probe.ts';
import {settle} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';
import {cellsOf} from './rig/seed.ts';
import {type EditTimes, idleEdits, typeEdits} from './rig/type-edit.ts';

const LAST_ON_SCREEN = 19;
const FLOOR_CHUNK_ROWS = 1000;
const LEAST_EDITS = 40;
const OPEN_REFINE_WARM_UP = 3;

type ImportTimes = {firstRows: number; allRows: number};

async function atHome<Result>(rig: Rig, use: (page: Page) => Promise<Result>): Promise<Result> {
  const page = await newPage(rig, rig.me);
  await page.goto(rig.winnow.url);
  await page.getByRole('link', {name: 'Funders'}).first().waitFor();
  await settle();
  return use(page).finally(() => page.context().close());
}

/**
 * The time that a person waits: from choosing the file to its preview, and from pressing Import to the rows. Import is
 * pressed as soon as it can be, so nothing is done while the person would be reading.
 */
async function importFile({table, size}: Rig, page: Page, file: string): Promise<ImportTimes> {
  const ready = {selector: 'form:has([aria-label="First rows"]) [type=submit]:enabled'};
  const preview = await timeToPaint(page, ready, () => page.setInputFiles('input[type=file]', file));
  const lastOnScreen = {selector: `[row-index="${LAST_ON_SCREEN}"] .ag-cell`, text: table.rows[LAST_ON_SCREEN]?.[0]};
  const firstRows = await watch(page, lastOnScreen);
  const whole = {selector: 'body:not(:has(progress[aria-label="Import"])) header', text: counted(size, 'record')};
  const allRows = await watch(page, whole);
  await page.click(ready.selector, {force: true});
  const [firstAt, allAt] = [await firstRows(), await allRows()];
  const began = (await inputAt(page)) - preview;
  return {firstRows: firstAt - began, allRows: allAt - began};
}

/** Winnow's own splitter with nothing guessed or checked, and inserts that wait for nobody, under an open bare page. */
async function importToFloor(rig: Rig): Promise<number> {
  const {sql, pageUrl} = rig.floor;
  const sheet = randomId(10);
  const page = await newPage(rig, undefined);
  await page.goto(pageUrl(sheet));
  await page.locator('body[data-loaded="0"]').waitFor({state: 'attached'});
  const whole = await watch(page, {selector: `body[data-loaded="${rig.size}"]`});
  await settle();
  const began = Date.now();
  const rows = [...splitRows(rig.csv.toString(), {separator: ',', spaced: false})].slice(1);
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

async function importToOpenRefine({openRefine, csv}: Rig): Promise<number[]> {
  if (!openRefine) return [];
  await settle();
  const began = performance.now();
  const project = await openRefine.importCsv(csv);
  const elapsed = performance.now() - began;
  await openRefine.command('delete-project', {project});
  return [elapsed];
}

/** Two people go on editing another sheet while a third page imports, as often as it takes to time enough edits. */
async function measureColleague(rig: Rig, report: Report, file: string): Promise<void> {
  const {server = 0, worker = 0} = rig.winnow.children;
  await withPair(rig, winnowPair(rig), async (mine, theirs) => {
    const idle = await idleEdits(mine, theirs);
    const during: EditTimes[] = [];
    async function editDuringImport(page: Page): Promise<void> {
      let isOver = false;
      const importing = importFile(rig, page, file).finally(() => (isOver = true));
      const [edits] = await Promise.all([typeEdits(mine, theirs, () => !isOver), importing]);
      during.push(...edits);
    }
    const peaks: number[] = [];
    while (during.length < LEAST_EDITS)
      peaks.push(await atHome(rig, page => peakMegabytes([server, worker], () => editDuringImport(page))));
    report.add(rig.size, {
      name: 'A colleague’s edit during an import',
      unit: 'ms',
      samples: during.map(({colleague}) => colleague),
      base: {name: 'idle', samples: idle.map(({colleague}) => colleague)},
      by: 'p95',
      target: {atMost: 10},
      grows: true,
    });
    report.add(rig.size, {name: 'Server and worker memory during an import', unit: 'MB', samples: peaks, grows: true});
  });
}

export async function measureImport(rig: Rig, report: Report): Promise<void> {
  const file = join(rig.dataDir, 'Imported.csv');
  writeFileSync(file, rig.csv);
  await measureColleague(rig, report, file);
  for (let round = 0; round < OPEN_REFINE_WARM_UP; round++) await importToOpenRefine(rig);

  const [ours, floor, theirs]: [ImportTimes[], number[], number[]] = [[], [], []];
  for (let round = 0; round < (rig.size > 10_000 ? 3 : 5); round++) {
    ours.push(await atHome(rig, page => importFile(rig, page, file)));
    floor.push(await importToFloor(rig));
    theirs.push(...(await importToOpenRefine(rig)));
  }
  report.add(rig.size, {
    name: 'Import, first rows painted',
    unit: 'ms',
    samples: ours.map(({firstRows}) => firstRows),
    base: {name: 'OpenRefine’s import', samples: theirs},
    target: {below: 1},
    grows: true,
  });
  report.add(rig.size, {
    name: 'Import, all rows',
    unit: 'ms',
    samples: ours.map(({allRows}) => allRows),
    base: {name: 'floor', samples: floor},
    target: {atMost: 1.5},
    grows: true,
  });
}
