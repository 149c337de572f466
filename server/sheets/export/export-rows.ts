import type {Keyed} from '../../../zero-schema/sheets/export/id-column.ts';
import type {ExportRequest} from '../../../zero-schema/sheets/export/request.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {readAhead} from '../../core/database/read-ahead.ts';
import type {Sql} from '../../core/database/sql.ts';
import {sortedRecords} from '../filters/sorted-records.ts';
import {type ComparedRow, compareWithMarks} from './export-marks.ts';
import type {Field} from './record-table.ts';

export type ExportPlan = {
  context: FilterContext & Keyed;
  request: ExportRequest;
  fields: Field[];
  /** How many the sheet has. */
  records: number;
};

/** `written` is the file's row, if the record has one. */
export type ExportRow = ComparedRow & {written: string[] | undefined};

/** The places in a row of the sheet's cells that differ from what the receiver holds. */
export const changedPlaces = (fields: readonly Field[], {cells, before}: ComparedRow): number[] =>
  fields.flatMap(({columnId}, at) => (columnId && cells[at] !== before[at] ? at : []));

function onlyChangedCells(fields: readonly Field[], row: ComparedRow): string[] | undefined {
  const changed = new Set(changedPlaces(fields, row).map(at => fields[at]?.columnId));
  if (changed.size === 0) return undefined;
  return fields.map(({columnId, about, identifies}, at) =>
    identifies || changed.has(columnId ?? about) ? (row.cells[at] ?? '') : '',
  );
}

export async function* exportRows(sql: Sql, {context, request, fields}: ExportPlan): AsyncGenerator<ExportRow[]> {
  const {profileId, changedOnly, changedCells} = request;
  for await (const records of readAhead(sortedRecords(sql, context, request))) {
    if (profileId) {
      yield (await compareWithMarks(sql, profileId, fields, records)).map(row => ({
        ...row,
        written: changedCells ? onlyChangedCells(fields, row) : changedOnly && !row.isNews ? undefined : row.cells,
      }));
    } else {
      yield records.map(record => {
        const cells = fields.map(field => field.read(record));
        return {record, cells, before: [], isNews: false, written: cells};
      });
    }
  }
}
