import type {SheetRecord} from '../schema.ts';
import type {Scope} from '../verbs/scope.ts';
import {type Cell, type CellSource, readCell, withCell} from './cell.ts';

export const sourceOf = ({actor, now, eventId}: Scope, kind: CellSource['kind']): CellSource => ({
  kind,
  by: actor.userId,
  at: now,
  eventId,
});

/** Sets cells of a record that the caller has locked and just read, and returns the record as it now stands. */
export async function writeCells(
  scope: Scope,
  record: SheetRecord,
  cells: Iterable<readonly [columnId: string, cell: Cell]>,
): Promise<SheetRecord> {
  let next = record;
  for (const [columnId, after] of cells) {
    const before = readCell(next, columnId);
    scope.journal.changes.push({target: 'cell', rowId: record.id, recordId: record.id, columnId, before, after});
    next = {...next, ...withCell(next, columnId, after)};
  }
  if (next !== record) await scope.tx.mutate.records.update({id: record.id, cells: next.cells, sources: next.sources});
  return next;
}
