import {hasRole} from '../../../zero-schema/core/accounts/roles.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {zql} from '../../../zero-schema/schema.ts';
import type {ExportRequest} from '../../../zero-schema/sheets/export/request.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {safeFileName} from '../../core/http/download.ts';
import type {Services} from '../../core/services.ts';
// biome-ignore lint/plugin: an exception to the areas, until decisions belong to findings
import {itemsTable} from '../../review/queue/items-table.ts';
import {getFilterContext, scanRecords} from '../filters/scan-records.ts';
import {writeCsv} from '../tables/write-csv.ts';
import {writeXlsx} from '../tables/write-xlsx.ts';
import {type ExportMarks, openMarks} from './export-marks.ts';
import {plainCsv} from './plain-csv.ts';
import {recordFields} from './record-table.ts';

export type ExportedFile = {fileName: string; contentType: string; chunks: AsyncIterable<string | Uint8Array>};

type Table = {headers: string[]; pages: AsyncIterable<string[][]>; csv?: ExportedFile['chunks']};

export const CONTENT_TYPES = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

async function recordTable(
  {sql, db}: Services,
  context: FilterContext,
  request: ExportRequest,
  marks?: ExportMarks,
): Promise<Table> {
  const members = request.provenance ? await db.run(zql.members.where('workspaceId', context.sheet.workspaceId)) : [];
  const fields = recordFields(context, request, members);
  async function* pages(): AsyncGenerator<string[][]> {
    for await (const rows of scanRecords(sql, context, request.filter)) {
      yield rows.flatMap(({record}) => {
        const cells = fields.map(field => field.read(record));
        return marks?.differs(record.id, cells) === false && request.changedOnly ? [] : [cells];
      });
    }
  }
  const headers = fields.map(({header}) => header);
  const columnIds = fields.flatMap(({columnId}) => columnId ?? []);
  const isPlain = !marks && request.filter.length === 0 && columnIds.length === fields.length && fields.length > 0;
  const csv = isPlain ? plainCsv(sql, context.sheet.id, {headers, columnIds}, request.style) : undefined;
  return {headers, pages: pages(), csv};
}

/** Refuses before the first byte if it is going to, then streams. */
export async function exportSheet(
  services: Services,
  actor: Actor,
  sheetId: string,
  request: ExportRequest,
): Promise<ExportedFile> {
  const {profileId, format = 'csv'} = request;
  const [context, profile] = await inTransaction(
    services,
    async ({tx}) =>
      [
        await getFilterContext({tx, actor}, sheetId),
        profileId ? await getRow({tx, actor}, 'exportProfiles', profileId, 'export profile') : undefined,
      ] as const,
  );
  const {sheet} = context;
  if (sheet.status === 'importing') throw new Refusal('locked', 'Wait for the import to end, then export.');
  if (profile && profile.sheetId !== sheetId) throw new Refusal('not-found', 'This sheet has no such export profile.');
  if (request.changedOnly && !profile)
    throw new Refusal('invalid', 'Only a saved profile knows what it last exported.');

  const marks = profile && (await openMarks(services.sql, profile.id));
  const {headers, pages, csv}: Table = request.itemsOf
    ? itemsTable(services, context, request.filter, request.itemsOf)
    : await recordTable(services, context, request, marks);
  async function* chunks(): AsyncGenerator<string | Uint8Array> {
    yield* format === 'xlsx' ? writeXlsx(headers, pages, sheet.name) : (csv ?? writeCsv(headers, pages, request.style));
    // A viewer may take the file, but must not move the point from which the team's next one starts.
    if (hasRole(actor.role, 'editor')) await marks?.save();
  }
  return {fileName: `${safeFileName(sheet.name)}.${format}`, contentType: CONTENT_TYPES[format], chunks: chunks()};
}
