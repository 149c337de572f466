import type {ExportRequest} from '../../zero-schema/exports/request.ts';
import {cellText} from '../../zero-schema/sheets/cell.ts';
import type {Actor} from '../../zero-schema/verbs/actor.ts';
import {Refusal} from '../../zero-schema/verbs/refusal.ts';
import {inTransaction} from '../database/transaction.ts';
import {getFilterContext, scanRecords} from '../filters/scan-records.ts';
import type {Services} from '../services.ts';
import {writeCsv} from '../tables/write-csv.ts';

/** Refuses before the first byte if it is going to, then streams. */
export async function exportSheet(
  services: Services,
  actor: Actor,
  sheetId: string,
  {columnIds, filter, style}: ExportRequest,
): Promise<{name: string; chunks: AsyncIterable<string>}> {
  const context = await inTransaction(services, ({tx}) => getFilterContext({tx, actor}, sheetId));
  if (context.sheet.status === 'importing') throw new Refusal('locked', 'Wait for the import to end, then export.');
  const columns =
    columnIds?.map(id => {
      const column = context.columns.find(each => each.id === id);
      if (!column) throw new Refusal('not-found', 'One of the chosen columns is no longer in this sheet.');
      return column;
    }) ?? context.columns;

  async function* pages(): AsyncGenerator<string[][]> {
    for await (const rows of scanRecords(services.sql, context, filter)) {
      yield rows.map(({record}) => columns.map(column => cellText(record, column.id)));
    }
  }
  const headers = columns.map(column => column.name);
  return {name: context.sheet.name, chunks: writeCsv(headers, pages(), style)};
}
