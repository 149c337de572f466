import {hash} from 'node:crypto';
import {notify} from '../../core/accounts/notices.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {ImportTarget} from './insert-rows.ts';
import type {ParsedUpload} from './readings.ts';

/** Short, because every record repeats them as the keys of its cells. */
export const COLUMN_ID_LENGTH = 8;

/** What a sheet was given from the head of its file. */
export type Head = {columns: string[]; rowCount: number; digest: string};

export const describeHead = (columns: string[], rows: string[][]): Head => ({
  columns,
  rowCount: rows.length,
  digest: hash('sha1', JSON.stringify([columns, rows]), 'base64'),
});

/** A column keeps its id by name or, failing that, by order. The ids of new ones are the same on every attempt. */
function pairColumns({sheetId, columnIds}: ImportTarget, before: string[], after: string[]): string[] {
  const renamed = columnIds.filter((_, index) => !after.includes(before[index] ?? ''));
  const newId = (name: string): string => hash('sha1', sheetId + name, 'base64url').slice(0, COLUMN_ID_LENGTH);
  return after.map(name => columnIds[before.indexOf(name)] ?? renamed.shift() ?? newId(name));
}

async function startAgain(sql: Sql, before: ImportTarget, columnIds: string[], names: string[]): Promise<void> {
  const {sheetId, workspaceId} = before;
  await sql`delete from records where sheet_id = ${sheetId}`;
  await sql`update sheets set import_done = 0 where id = ${sheetId}`;
  await sql`delete from columns where id = any(${before.columnIds.filter(id => !columnIds.includes(id))}::text[])`;
  await sql`update columns set position = position + ${names.length} where sheet_id = ${sheetId}`;
  await sql`
    insert into columns (id, workspace_id, sheet_id, name, position)
    select id, ${workspaceId}, ${sheetId}, name, n
    from unnest(${columnIds}::text[], ${names}::text[]) with ordinality as listed (id, name, n)
    on conflict (id) do update set name = excluded.name, position = excluded.position`;
}

/**
 * Brings a sheet that was made from the head of a file into line with the whole, and tells its maker the warnings that
 * their preview lacked. It takes a transaction, and does its work only the first time.
 */
export async function settleHead(
  sql: Sql,
  target: ImportTarget,
  head: Head,
  whole: ParsedUpload,
): Promise<ImportTarget> {
  const {sheetId, workspaceId} = target;
  const {columns, rowCount, warnings} = whole.preview;
  const columnIds = pairColumns(target, head.columns, columns);
  const [sheet] = await sql<{name: string; userId: string | null}[]>`
    update sheets set import_total = ${rowCount}, import_done = ${head.rowCount}
    where id = ${sheetId} and status = 'importing' and import_total = 0
    returning name, created_by as "userId"`;
  if (sheet) {
    const firstRows = (await whole.rowsFrom(sql, 0)).slice(0, head.rowCount);
    if (describeHead(columns, firstRows).digest !== head.digest) await startAgain(sql, target, columnIds, columns);
    if (sheet.userId && warnings.length > 0) {
      const text = `Check ${sheet.name}. Further down its file: ${warnings.join(' ')}`;
      await notify(sql, {workspaceId, userId: sheet.userId, text, link: `/sheets/${sheetId}`});
    }
  }
  return {sheetId, workspaceId, columnIds};
}
