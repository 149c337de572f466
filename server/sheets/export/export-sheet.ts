import {hasRole} from '../../../zero-schema/core/accounts/roles.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {Reader} from '../../../zero-schema/core/verbs/scope.ts';
import {zql} from '../../../zero-schema/schema.ts';
import type {Keyed} from '../../../zero-schema/sheets/export/id-column.ts';
import type {ExportRequest} from '../../../zero-schema/sheets/export/request.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Sql} from '../../core/database/sql.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import type {Services} from '../../core/services.ts';
import {getFilterContext} from '../filters/scan-records.ts';
import {type WrittenFile, writeTable} from '../tables/write-table.ts';
import {recallChoices} from '../update/update-choices.ts';
import {saveMarks} from './export-marks.ts';
import {type ExportPlan, exportRows} from './export-rows.ts';
import {recordFields} from './record-table.ts';

declare module '../../core/feature.ts' {
  interface Feature {
    /** The table for an export that is not of records, if the request asks for one that this feature makes. */
    exportTable?(
      services: Services,
      context: FilterContext & Keyed,
      request: ExportRequest,
    ): {headers: string[]; pages: AsyncIterable<string[][]>} | undefined;
  }
}

async function checkRequest(reader: Reader, {sheet, columns}: FilterContext, request: ExportRequest): Promise<void> {
  if (sheet.status === 'importing') throw new Refusal('locked', 'Wait for the import to end, then export.');
  if (request.profileId) {
    const saved = await getRow(reader, 'exportProfiles', request.profileId, 'saved export');
    if (saved.sheetId !== sheet.id) throw new Refusal('not-found', 'This sheet has no such saved export.');
  } else if (request.changedOnly || request.changedCells) {
    throw new Refusal('invalid', 'Only a saved export knows what it last wrote.');
  } else if (request.sort?.some(({columnId}) => !columns.some(({id}) => id === columnId))) {
    throw new Refusal('not-found', 'A column to sort by is not in this sheet.');
  }
}

export async function planExport(
  reader: Reader & {sql: Sql},
  sheetId: string,
  request: ExportRequest,
): Promise<ExportPlan> {
  const context = {
    ...(await getFilterContext(reader, sheetId)),
    keyColumnId: (await recallChoices(reader.sql, sheetId)).keyColumnId,
  };
  await checkRequest(reader, context, request);
  const members = await reader.tx.run(zql.members.where('workspaceId', reader.actor.workspaceId));
  const cited = request.provenance
    ? await reader.sql<{key: string}[]>`
        select distinct key from records, jsonb_each(sources) where sheet_id = ${sheetId} and value ? 'evidence'`
    : [];
  const citedIds = cited.map(({key}) => key);
  return {context, request, fields: request.itemsOf ? [] : recordFields(context, request, members, citedIds)};
}

/** Refuses before the first byte if it is going to. */
export async function exportSheet(
  services: Services,
  actor: Actor,
  sheetId: string,
  request: ExportRequest,
): Promise<WrittenFile> {
  const plan = await inTransaction(services, ({tx, sql}) => planExport({tx, sql, actor}, sheetId, request));
  const {context, fields} = plan;
  const news: [recordId: string, cells: string[]][] = [];
  async function* pages(): AsyncGenerator<string[][]> {
    for await (const rows of exportRows(services.sql, plan)) {
      for (const {record, cells, isNews} of rows) if (isNews) news.push([record.id, cells]);
      yield rows.flatMap(({written}) => (written ? [written] : []));
    }
  }
  const [other] = services.features.flatMap(feature => feature.exportTable?.(services, context, request) ?? []);
  const table = other ?? {headers: fields.map(({header}) => header), pages: pages()};
  const file = await writeTable(context.sheet.name, table, request);
  async function* chunks(): AsyncGenerator<string | Uint8Array> {
    yield* file.chunks;
    // A viewer may take the file, but must not move the point from which the team's next one starts.
    if (request.profileId && hasRole(actor.role, 'editor'))
      await saveMarks(services.sql, request.profileId, fields, news);
  }
  return {...file, chunks: chunks()};
}
