import type {ExportPreview} from '../../../zero-schema/sheets/export/request.ts';
import {type CellChanges, noChanges, noteChange} from '../../../zero-schema/sheets/records/cell-changes.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Sql} from '../../core/database/sql.ts';
import {followRecords} from '../filters/follow-records.ts';
import {countMarked} from '../tables/write-csv.ts';
import {EXCEL_CELL_LENGTH} from '../tables/write-xlsx.ts';
import {changedPlaces, type ExportPlan, exportRows} from './export-rows.ts';

export async function previewRows(sql: Sql, plan: ExportPlan): Promise<ExportPreview> {
  const {context, request, fields} = plan;
  const changes: CellChanges = noChanges();
  const counts = {rows: 0, marked: countMarked([fields.map(({header}) => header)]), tooLong: 0, cleared: 0};
  const isOfChanges = request.changedOnly || request.changedCells;
  // The order and the marks change no count of a whole file, and are most of the work.
  const needed = isOfChanges ? request : {...request, sort: undefined, profileId: undefined};
  for await (const rows of followRecords(exportRows(sql, {...plan, request: needed}), plan.records)) {
    for (const row of rows) {
      if (!row.written) continue;
      counts.rows++;
      counts.marked += countMarked([row.written]);
      counts.tooLong += row.written.filter(text => text.length > EXCEL_CELL_LENGTH).length;
      for (const at of isOfChanges ? changedPlaces(fields, row) : []) {
        const [before = null, after = ''] = [row.before[at], row.cells[at]];
        if (before && !after) counts.cleared++;
        noteChange(changes, {
          name: recordName(context.sheet, row.record),
          column: fields[at]?.header ?? '',
          before,
          after,
        });
      }
    }
  }
  return {...counts, changes};
}
