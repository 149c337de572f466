import type {Scope} from '../../core/verbs/scope.ts';
import type {SheetRecord} from '../../schema.ts';
import {cellText, hasNoData} from './cell.ts';
import {saveRecords} from './record-batch.ts';
import {hasSameValues} from './respelling.ts';
import {journalCells, sourceOf, writeCells} from './write-cell.ts';

type Texts = readonly (readonly [columnId: string, text: string])[];

function changedCells(scope: Scope, record: SheetRecord, texts: Texts, isCleaning = false) {
  const {via, userId} = scope.actor;
  const source = sourceOf(scope, via === 'workflow' && userId === null ? 'repaired' : 'typed');
  return texts
    .filter(([columnId, text]) => text !== cellText(record, columnId) || hasNoData(record, columnId))
    .map(([columnId, text]) => {
      const kept = isCleaning && hasSameValues(cellText(record, columnId), text) && record.sources[columnId];
      return [columnId, {text, source: kept || source}] as const;
    });
}

/** Writes what a person typed into a locked record. */
export const typeCells = (scope: Scope, record: SheetRecord, texts: Texts): Promise<SheetRecord> =>
  writeCells(scope, record, changedCells(scope, record, texts));

/** `typeCells` for many locked records in a few statements. Gives the number of cells that changed. */
export async function typeManyCells(
  scope: Scope,
  edits: readonly {record: SheetRecord; texts: Texts}[],
  {isCleaning = false} = {},
): Promise<number> {
  const written: SheetRecord[] = [];
  let count = 0;
  for (const {record, texts} of edits) {
    const changed = changedCells(scope, record, texts, isCleaning);
    if (changed.length > 0) written.push(journalCells(scope, record, changed));
    count += changed.length;
  }
  await saveRecords(scope, written);
  return count;
}
