import {randomId} from '../../../zero-schema/core/ids.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {ResultOf} from '../../../zero-schema/core/verbs/verb.ts';
import {figure} from '../../../zero-schema/core/words.ts';
import type {importSheet} from '../../../zero-schema/sheets/import/verbs.ts';
import type {ReadOptions} from '../../../zero-schema/sheets/tables/reading.ts';
import {enqueue, PRIORITY} from '../../core/jobs/task.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {settleNotations} from '../cleaning/notations.ts';
import {importRows} from './import-rows.ts';
import {insertRows} from './insert-rows.ts';
import {firstReading, wholeReading} from './readings.ts';
import {COLUMN_ID_LENGTH, describeHead} from './settle-head.ts';

declare module '../../core/feature.ts' {
  interface Feature {
    /** The sample comes with a column to fill. Any other sheet has only the file's own. */
    sampleCreated?(scope: ServerScope, sheetId: string): Promise<void>;
  }
}

/** More than a screen shows. */
const FIRST_ROWS = 100;

export type SheetPlan = {
  uploadId: string;
  name: string;
  options: ReadOptions;
  nameColumn?: string | null;
  urlColumn?: string | null;
  isSample?: boolean;
  early?: boolean;
};

/** Makes the sheet, its columns and its first rows at once, and leaves any more rows to a job. */
export async function createSheet(scope: ServerScope, plan: SheetPlan): Promise<ResultOf<typeof importSheet>> {
  const {tx, sql, actor} = scope;
  const {workspaceId} = actor;
  const {uploadId, options} = plan;
  const reading = await (plan.early ? firstReading : wholeReading)(sql, {workspaceId, uploadId}, options);
  const table = reading.preview;
  const {rowCount, partial} = table;
  const firstRows = (await reading.rowsFrom(sql, 0)).slice(0, FIRST_ROWS);
  const hasMore = partial || rowCount > firstRows.length;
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
    status: hasMore ? 'importing' : 'ready',
    isSample: plan.isSample ?? false,
    // Nought stands for a total that is not known yet. Until it is, importDone counts the rows that have been read.
    importTotal: partial ? 0 : rowCount,
    importDone: firstRows.length,
    nameColumnId,
    websiteColumnId,
    targets: {},
    createdBy: actor.userId,
    createdAt: scope.now,
  });
  await sql`
    insert into columns (id, workspace_id, sheet_id, name, position, type, hidden)
    select id, ${workspaceId}, ${sheetId}, name, n, case when id = ${websiteColumnId} then 'url' else 'text' end,
      name = any(${table.hiddenColumns}::text[])
    from unnest(${columnIds}::text[], ${table.columns}::text[]) with ordinality as listed (id, name, n)`;
  if (plan.isSample) for (const feature of scope.services.features) await feature.sampleCreated?.(scope, sheetId);

  const target = {sheetId, workspaceId, columnIds};
  await insertRows(sql, target, 0, firstRows);
  if (!hasMore) await settleNotations(sql, sheetId);
  const head = partial && describeHead(table.columns, firstRows);
  if (hasMore) await enqueue(sql, importRows, {...target, uploadId, options, head}, {priority: PRIORITY.click});
  scope.journal.sheetId = sheetId;
  scope.journal.summary = `imported ${partial ? 'a list' : `${figure(rowCount)} records`} as ${plan.name}`;
  return {sheetId, rowCount, ...(partial && {partial})};
}
