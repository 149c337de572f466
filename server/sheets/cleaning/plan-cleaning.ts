import {createHash} from 'node:crypto';
import {createContext, runInContext} from 'node:vm';
import {MAX_CELL_LENGTH, MAX_COLUMNS} from '../../../zero-schema/core/limits.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {figure} from '../../../zero-schema/core/words.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import type {Cleaning, CleaningPreview} from '../../../zero-schema/sheets/cleaning/cleaning.ts';
import {checkNameIsFree} from '../../../zero-schema/sheets/editing/column-rules.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {noChanges, noteChange} from '../../../zero-schema/sheets/records/cell-changes.ts';
import {getColumn, openSheet, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {getFilterContext, scanRecords} from '../filters/scan-records.ts';
import {recipeOf} from './recipe.ts';

/** Before and after together. The history keeps both. */
const MAX_CHARACTERS = 1_000_000_000;
const PAGE_MS = 1000;

export type CleaningRequest = {sheetId: string; filter: Filter; cleaning: Cleaning};

/** One record's changes. A cell is named by its place among the columns that are written. */
export type CleaningStep = {id: string; cells: [at: number, before: string, after: string][]};

const timed = createContext();

/** A regular expression can take for ever, and only a script's timeout can stop one. */
function withinTime<Result>(work: () => Result): Result {
  try {
    return runInContext('work()', Object.assign(timed, {work}), {timeout: PAGE_MS});
  } catch (error) {
    if ((error as {code?: string}).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Refusal('limit', 'That pattern takes too long to try. Make it simpler.');
  }
}

export function checkNewColumns(columns: readonly Column[], names: readonly string[]): void {
  if (columns.length + names.length > MAX_COLUMNS)
    throw new Refusal('limit', `A sheet holds at most ${MAX_COLUMNS} columns.`);
  const taken = [...columns];
  for (const name of names) {
    checkNameIsFree(taken, name);
    taken.push({name} as Column);
  }
}

export const emptyPreview = (): CleaningPreview => ({rows: 0, changedRows: 0, changes: noChanges(), seen: ''});

/** Works out every change, a page at a time, for the preview and for the write alike. It fills in `preview` as it goes. */
export async function* planCleaning(
  scope: ServerScope,
  {sheetId, filter, cleaning}: CleaningRequest,
  preview: CleaningPreview,
): AsyncGenerator<CleaningStep[]> {
  const sheet = await openSheet(scope, sheetId);
  if (sheet.kind !== 'list') throw new Refusal('invalid', 'Only a list can be cleaned, not a pool of sources.');
  const context = await getFilterContext(scope, sheetId);
  const {reads, adds, apply} = recipeOf(cleaning);
  const names: string[] = [];
  for (const id of reads)
    names.push((context.columns.find(column => column.id === id) ?? (await getColumn(scope, sheetId, id))).name);
  if (adds.length > 0) checkNewColumns(context.columns, adds);

  const written = adds.length > 0 ? adds : names;
  const isPattern = cleaning.kind === 'replace' && cleaning.match === 'pattern';
  const wanted = [...reads, sheet.nameColumnId ?? '', sheet.websiteColumnId ?? ''];
  const digest = createHash('sha1');
  let characters = 0;
  for await (const page of scanRecords(scope.sql, context, filter, [], undefined, wanted)) {
    const steps: CleaningStep[] = [];
    const planPage = (): void => {
      for (const {record} of page) {
        const texts = reads.map(id => cellText(record, id));
        const cells = apply(texts).flatMap((after, at): CleaningStep['cells'] => {
          const before = adds.length > 0 ? '' : (texts[at] ?? '');
          return after === before ? [] : [[at, before, after]];
        });
        for (const [at, before, after] of cells) {
          const [name, column] = [recordName(sheet, record), written[at] ?? ''];
          if (after.length > MAX_CELL_LENGTH)
            throw new Refusal('limit', `${column} of ${name} would pass ${figure(MAX_CELL_LENGTH)} characters.`);
          noteChange(preview.changes, {name, column, before: adds.length > 0 ? texts.join(' · ') : before, after});
          characters += before.length + after.length;
          digest.update(JSON.stringify([record.id, at, before, after]));
        }
        if (characters > MAX_CHARACTERS)
          throw new Refusal('limit', 'That changes too much at once. Take fewer columns, or filter the rows.');
        if (cells.length > 0) steps.push({id: record.id, cells});
      }
    };
    if (isPattern) withinTime(planPage);
    else planPage();
    preview.rows += page.length;
    preview.changedRows += steps.length;
    yield steps;
  }
  preview.seen = digest.digest('base64url');
}
