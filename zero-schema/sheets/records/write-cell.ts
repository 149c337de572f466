import type {Scope} from '../../core/verbs/scope.ts';
import type {SheetRecord} from '../../schema.ts';
import {type Cell, type CellSource, readCell, withCell} from './cell.ts';

export const sourceOf = ({actor, now, eventId}: Scope, kind: CellSource['kind']): CellSource => ({
  ...(kind === 'typed' && actor.model ? {kind: 'model', model: actor.model} : {kind}),
  by: actor.userId,
  at: now,
  eventId,
});

type Cells = Iterable<readonly [columnId: string, cell: Cell]>;

/** The record with some cells replaced, noted for undo and history but not yet stored. */
export function journalCells({journal}: Scope, record: SheetRecord, cells: Cells): SheetRecord {
  let next = record;
  for (const [columnId, after] of cells) {
    const before = readCell(next, columnId);
    journal.changes.push({target: 'cell', rowId: record.id, recordId: record.id, columnId, before, after});
    next = {...next, ...withCell(next, columnId, after)};
  }
  return next;
}

/** Sets cells of a record that the caller has locked and just read, and returns the record as it now stands. */
export async function writeCells(scope: Scope, record: SheetRecord, cells: Cells): Promise<SheetRecord> {
  const next = journalCells(scope, record, cells);
  if (next !== record) await scope.tx.mutate.records.update({id: record.id, cells: next.cells, sources: next.sources});
  return next;
}
