import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {isFilled} from '../../../zero-schema/sheets/records/cell.ts';
import type {OpenSheet} from '../records/open-sheet.ts';
import {nextRow} from '../records/reach.ts';
import type {Cursor} from '../records/row-view.ts';
import type {Layout} from './layout.ts';

function jumpAcross(layout: Layout, {store}: OpenSheet, from: Cursor, by: number): Cursor {
  const [line, record] = [layout.columnIds.slice(1), store.get(from.recordId)?.record];
  const filled = (at: number): boolean => !!record && isFilled(record, line[at]);
  let at = line.indexOf(from.columnId);
  if (filled(at) && filled(at + by)) while (filled(at + by)) at += by;
  else {
    do at += by;
    while (line[at] !== undefined && !filled(at));
  }
  return {...from, columnId: line[Math.min(line.length - 1, Math.max(0, at))] ?? from.columnId};
}

async function jumpDown(layout: Layout, sheet: OpenSheet, from: Cursor, by: 1 | -1): Promise<Cursor> {
  const {recordId, columnId} = from;
  const edge = layout.shown.idNear(by * Infinity) ?? recordId;
  if (!layout.dataColumn(columnId)) return {columnId, recordId: edge};
  const filter: Filter = [{kind: 'filled', columnId}];
  const record = sheet.store.get(recordId)?.record;
  if (record && isFilled(record, columnId)) {
    const endOfRun = (await nextRow(sheet, {filter, not: true}, recordId, by))?.previousId ?? edge;
    if (endOfRun !== recordId) return {columnId, recordId: endOfRun};
  }
  return {columnId, recordId: (await nextRow(sheet, {filter}, recordId, by))?.id ?? edge};
}

/** As in any spreadsheet: to the end of a run of filled cells, or else to the next filled one. */
export const jumpFrom = (
  layout: Layout,
  sheet: OpenSheet,
  from: Cursor,
  [down, across]: readonly [down: number, across: number],
): Cursor | Promise<Cursor> =>
  down === 0 ? jumpAcross(layout, sheet, from, across) : jumpDown(layout, sheet, from, down > 0 ? 1 : -1);
