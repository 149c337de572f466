import type {Page} from '@playwright/test';
import {compareBy, sortReading} from '../../zero-schema/sheets/filters/sort.ts';
import type {Report} from './report.ts';
import type {OpenRefine} from './rig/open-refine.ts';
import {openSheet, winnowSubject} from './rig/pages.ts';
import {type Sight, timeToPaint} from './rig/probe.ts';
import {settle} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';
import {cellsOf, NAME_COLUMN, recordId, WEBSITE_COLUMN} from './rig/seed.ts';
import {pause} from './rig/type-edit.ts';

const [WARM_UP, ROUNDS] = [3, 11];
const LAST_ON_SCREEN = 19;

type Question = {
  name: string;
  /** The ids of the rows that answer it, in order. */
  answer: string[];
  ask(page: Page): Promise<unknown>;
  takeBack(page: Page): Promise<unknown>;
  /** The same question in OpenRefine's terms. */
  fields: Record<string, string>;
};

const showing = (id: string | undefined): Sight => ({
  selector: `[row-index="${LAST_ON_SCREEN}"][row-business-key="${id}"] [col-id="${NAME_COLUMN}"]`,
  text: ' ',
});

async function fromHeaderMenu(page: Page, columnId: string, entry: string): Promise<void> {
  await page.locator(`.ag-header-cell[col-id="${columnId}"]`).click({button: 'right'});
  const item = page.getByRole('menuitem', {name: entry});
  await item.hover();
  await pause();
  await item.click();
}

function questions({table}: Rig): Question[] {
  const rows = table.rows.map((row, index) => ({id: recordId(index + 1), record: {cells: cellsOf(row)}}));
  const key = {columnId: NAME_COLUMN, type: 'text', descending: false} as const;
  const names = rows.map(({id, record}) =>
    sortReading(key).of({record: {...record, id, sources: {}, assigneeId: null}, states: {}}),
  );
  const blank = {type: 'list', name: 'Website', columnName: 'Website', expression: 'isBlank(value)'};
  const choice = {selection: [{v: {v: true, l: 'true'}}], omitBlank: false, omitError: false, invert: false};
  const byName = {valueType: 'string', column: 'Name', reverse: false, blankPosition: 2, errorPosition: 1};
  return [
    {
      name: 'Sort, painted',
      answer: [...rows.keys()].sort(compareBy([key], [names])).map(index => recordId(index + 1)),
      ask: page => fromHeaderMenu(page, NAME_COLUMN, 'Sort ascending'),
      takeBack: page => fromHeaderMenu(page, NAME_COLUMN, 'Stop sorting by this'),
      fields: {sorting: JSON.stringify({criteria: [{...byName, caseSensitive: false}]})},
    },
    {
      name: 'Missing-values filter, painted',
      answer: rows.filter(({record}) => !record.cells[WEBSITE_COLUMN]).map(({id}) => id),
      async ask(page) {
        await fromHeaderMenu(page, WEBSITE_COLUMN, 'Filter…');
        await page.getByLabel('The cell is').waitFor();
        await settle();
        await page.getByLabel('The cell is').selectOption('missing');
      },
      async takeBack(page) {
        await page.getByLabel('The cell is').selectOption('any');
        await page.keyboard.press('Escape');
      },
      fields: {engine: JSON.stringify({mode: 'row-based', facets: [{...blank, ...choice}]})},
    },
  ];
}

async function repeat(measure: () => Promise<number>): Promise<number[]> {
  const times: number[] = [];
  while (times.length < WARM_UP + ROUNDS) times.push(await measure());
  return times.slice(WARM_UP);
}

async function replyTime(openRefine: OpenRefine, project: string, {fields, answer}: Question): Promise<number> {
  await settle();
  const began = performance.now();
  const reply = await openRefine.command('get-rows', {project, start: '0', limit: '25', ...fields});
  const elapsed = performance.now() - began;
  const {filtered}: {filtered: number} = JSON.parse(reply.toString());
  if (filtered !== answer.length) throw new Error(`OpenRefine found ${filtered} rows, not ${answer.length}.`);
  return elapsed;
}

export async function measureFilters(rig: Rig, report: Report): Promise<void> {
  const {openRefine} = rig;
  const project = await openRefine?.importCsv(rig.csv);
  const page = await openSheet(rig, winnowSubject(rig));
  for (const question of questions(rig)) {
    const samples = await repeat(async () => {
      const elapsed = await timeToPaint(page, showing(question.answer[LAST_ON_SCREEN]), () => question.ask(page));
      await timeToPaint(page, showing(recordId(LAST_ON_SCREEN + 1)), () => question.takeBack(page));
      return elapsed;
    });
    const theirs = openRefine && project ? await repeat(() => replyTime(openRefine, project, question)) : [];
    const base = {name: 'OpenRefine’s reply', samples: theirs};
    report.add(rig.size, {name: question.name, unit: 'ms', samples, base, target: {atMost: 1}, grows: true});
  }
  await page.context().close();
}
