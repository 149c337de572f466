import {randomId} from '../../zero-schema/ids.ts';
import {attachPack} from '../../zero-schema/packs/attach.ts';
import {DEFAULT_PACK} from '../../zero-schema/packs/library.ts';
import {getPack} from '../../zero-schema/packs/lookups.ts';
import {MAX_COLUMNS} from '../../zero-schema/tables/limits.ts';
import type {ReadOptions} from '../../zero-schema/tables/reading.ts';
import {Refusal} from '../../zero-schema/verbs/refusal.ts';
import {enqueue, PRIORITY} from '../jobs/task.ts';
import type {ServerScope} from '../verbs/handler.ts';
import {importRows} from './import-rows.ts';
import {readUpload} from './uploads.ts';

/** Short, because every record repeats them as the keys of its cells. */
const COLUMN_ID_LENGTH = 8;

export type SheetPlan = {
  uploadId: string;
  name: string;
  options: ReadOptions;
  nameColumn?: string | null;
  urlColumn?: string | null;
  isSample?: boolean;
};

/** Makes the sheet and its columns at once, and leaves its rows to a job. */
export async function createSheet(scope: ServerScope, plan: SheetPlan): Promise<{sheetId: string; rowCount: number}> {
  const {tx, sql, actor} = scope;
  const {workspaceId} = actor;
  const table = await readUpload(sql, {workspaceId, uploadId: plan.uploadId}, plan.options);
  const columnIds = table.columns.map(() => randomId(COLUMN_ID_LENGTH));
  const idOf = (header: string | null): string | null => {
    if (header === null) return null;
    const id = columnIds[table.columns.indexOf(header)];
    if (!id) throw new Refusal('invalid', `The file has no column called “${header}”.`);
    return id;
  };
  const {nameColumn = table.nameColumn, urlColumn = table.urlColumn} = plan;
  const [nameColumnId, websiteColumnId] = [idOf(nameColumn), idOf(urlColumn)];

  const sheetId = randomId(10);
  await tx.mutate.sheets.insert({
    id: sheetId,
    workspaceId,
    name: plan.name,
    kind: 'list',
    status: 'importing',
    isSample: plan.isSample ?? false,
    importTotal: table.rows.length,
    importDone: 0,
    nameColumnId,
    websiteColumnId,
    targets: {},
    createdBy: actor.userId,
    createdAt: scope.now,
  });
  await sql`
    insert into columns (id, workspace_id, sheet_id, name, position, type)
    select id, ${workspaceId}, ${sheetId}, name, n, case when id = ${websiteColumnId} then 'url' else 'text' end
    from unnest(${columnIds}::text[], ${table.columns}::text[]) with ordinality as listed (id, name, n)`;
  if (columnIds.length < MAX_COLUMNS) await attachPack(scope, sheetId, await getPack(scope, DEFAULT_PACK.key));

  const job = {sheetId, workspaceId, uploadId: plan.uploadId, options: plan.options, columnIds};
  await enqueue(sql, importRows, job, {priority: PRIORITY.click});
  scope.journal.sheetId = sheetId;
  scope.journal.summary = `imported ${table.rows.length.toLocaleString('en')} records as ${plan.name}`;
  return {sheetId, rowCount: table.rows.length};
}
