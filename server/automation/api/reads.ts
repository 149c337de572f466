import * as verbs from '../../../zero-schema/automation/api/read-verbs.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {findRow, getRow, type OwnedTable} from '../../../zero-schema/core/verbs/rows.ts';
import {type RowOf, type SheetRecord, zql} from '../../../zero-schema/schema.ts';
import {getColumns, getRecord, getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import {type Handler, implement, type ServerScope} from '../../core/verbs/handler.ts';
import {getFilterContext, scanRecords} from '../../sheets/filters/scan-records.ts';
import {listedItems} from './listed-items.ts';

/** A cursor is the id of the last row given, so rows added or removed meanwhile shift no page. */
async function cursorRow<Table extends OwnedTable>(
  scope: ServerScope,
  table: Table,
  cursor?: string,
): Promise<RowOf<Table> | undefined> {
  const row = cursor ? await findRow(scope, table, cursor) : undefined;
  if (cursor && !row) throw new Refusal('invalid', 'cursor: is not one that this list gave.');
  return row;
}

/** `rows` holds one more than the limit if there is a following page. */
function page<Row extends {id: string}>(rows: Row[], limit: number): verbs.Page<Row> {
  return {rows: rows.slice(0, limit), next: rows.length > limit ? (rows[limit - 1]?.id ?? null) : null};
}

const from = <Row, Query extends {start(row: Row): Query}>(query: Query, row: Row | undefined): Query =>
  row ? query.start(row) : query;

export const readHandlers: Handler[] = [
  implement(verbs.listSheets, async (scope, {limit, cursor}) => {
    const sheets = zql.sheets.where('workspaceId', scope.actor.workspaceId).orderBy('id', 'asc');
    return page(await scope.tx.run(from(sheets, await cursorRow(scope, 'sheets', cursor)).limit(limit + 1)), limit);
  }),
  implement(verbs.readSheet, async (scope, {sheetId}) => ({
    ...(await getSheet(scope, sheetId)),
    columns: await getColumns(scope, sheetId),
  })),
  implement(verbs.listRecords, async (scope, {sheetId, filter, limit, cursor}) => {
    const context = await getFilterContext(scope, sheetId);
    const records: SheetRecord[] = [];
    for await (const rows of scanRecords(scope.sql, context, filter, [], await cursorRow(scope, 'records', cursor))) {
      records.push(...rows.map(({record}) => record));
      if (records.length > limit) break;
    }
    return page(records, limit);
  }),
  implement(verbs.readRecord, (scope, {recordId}) => getRecord(scope, recordId)),
  implement(verbs.listRuns, async (scope, {recordId, packKey, limit, cursor}) => {
    await getRecord(scope, recordId);
    const all = zql.runs.where('recordId', recordId).orderBy('number', 'desc');
    const runs = packKey ? all.where('packKey', packKey) : all;
    return page(await scope.tx.run(from(runs, await cursorRow(scope, 'runs', cursor)).limit(limit + 1)), limit);
  }),
  implement(verbs.listItems, async (scope, {runId, limit, cursor}) => {
    const all = await listedItems(scope, await getRow(scope, 'runs', runId, 'run'));
    const last = await cursorRow(scope, 'items', cursor);
    return page(all.slice(all.findIndex(({id}) => id === last?.id) + 1), limit);
  }),
  implement(verbs.listFires, async (scope, {recordId, limit, cursor}) => {
    await getRecord(scope, recordId);
    // Paged here, since Postgres keeps a fire's time more finely than a cursor row carries it.
    const fires = await scope.tx.run(zql.fires.where('recordId', recordId).orderBy('createdAt', 'desc'));
    const last = await cursorRow(scope, 'fires', cursor);
    return page(fires.slice(fires.findIndex(({id}) => id === last?.id) + 1), limit);
  }),
  implement(verbs.readReceipt, async (scope, {fireId}) => ({
    ...(await getRow(scope, 'fires', fireId, 'fire')),
    receipt: (await findRow(scope, 'receipts', fireId)) ?? null,
  })),
  implement(verbs.listPacks, getPacks),
];
