import type postgres from 'postgres';
import {hasRole} from '../../../zero-schema/core/accounts/roles.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {Reader} from '../../../zero-schema/core/verbs/scope.ts';
import {zql} from '../../../zero-schema/schema.ts';
import type {ExportRequest} from '../../../zero-schema/sheets/export/request.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Sql} from '../../core/database/sql.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {currentAsker} from '../../core/http/progress.ts';
import type {Services} from '../../core/services.ts';
import {countRecords, followRecords} from '../filters/follow-records.ts';
import {getFilterContext} from '../filters/scan-records.ts';
import {type PagedTable, type WrittenFile, writeTable} from '../tables/write-table.ts';
import {recallChoices} from '../update/update-choices.ts';
import {confirmDelivery, type Delivery, offerRows} from './export-marks.ts';
import {type ExportPlan, exportRows} from './export-rows.ts';
import {recordFields} from './record-table.ts';
import {storedPages} from './stored-pages.ts';

declare module '../../core/feature.ts' {
  interface Feature {
    /** The table for an export that is not of records, if the request asks for one that this feature makes. */
    exportTable?(services: Services, plan: ExportPlan): PagedTable | undefined;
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
        select distinct key from records, jsonb_each(sources)
        where sheet_id = ${sheetId} and sources <> '{}' and value ? 'evidence'`
    : [];
  const citedIds = cited.map(({key}) => key);
  const fields = request.itemsOf ? [] : recordFields(context, request, members, citedIds);
  return {context, request, fields, records: await countRecords(reader.sql, sheetId)};
}

function recordsTable(sql: Sql, plan: ExportPlan, delivery: Delivery | undefined): PagedTable {
  const {context, request, fields, records} = plan;
  const live = (): postgres.Fragment =>
    sql`select id, position, cells from records where sheet_id = ${context.sheet.id} and archived_at is null`;
  async function* pages(): AsyncGenerator<string[][]> {
    for await (const rows of exportRows(sql, plan)) {
      if (delivery) await offerRows(sql, delivery, fields, rows);
      yield rows.map(({written}) => written).filter(cells => cells !== undefined);
    }
  }
  const columnIds = fields.flatMap(({columnId}) => columnId ?? []);
  const isAsStored =
    request.filter.length === 0 && !request.sort?.length && !request.profileId && columnIds.length === fields.length;
  return {
    headers: fields.map(({header}) => header),
    pages: isAsStored
      ? {columnIds, pages: followRecords(storedPages(sql, live), records)}
      : followRecords(pages(), records),
    mostRows: async () => records,
  };
}

/** Refuses before the first byte if it is going to. */
export async function exportSheet(
  services: Services,
  actor: Actor,
  sheetId: string,
  request: ExportRequest,
): Promise<WrittenFile> {
  const {sql} = services;
  const plan = await inTransaction(services, work => planExport({...work, actor}, sheetId, request));
  const asker = currentAsker();
  // A viewer may take the file, but must not move the point from which the team's next one starts.
  const savedId = hasRole(actor.role, 'editor') ? request.profileId : undefined;
  const delivery = savedId ? {id: randomId(), savedId} : undefined;
  const [other] = services.features.flatMap(feature => feature.exportTable?.(services, plan) ?? []);
  const file = await writeTable(plan.context.sheet.name, other ?? recordsTable(sql, plan, delivery), request);
  async function* chunks(): AsyncGenerator<string | Uint8Array> {
    yield* file.chunks;
    asker.stopIfGone();
    if (delivery) await confirmDelivery(sql, delivery);
  }
  return {...file, chunks: chunks()};
}
