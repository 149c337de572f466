import {findRow} from '../../core/verbs/rows.ts';
import type {Reader} from '../../core/verbs/scope.ts';
import {type SheetRecord, zql} from '../../schema.ts';

// Postgres wants one statement for many rows. The browser finds a row fastest by its key.

/** Those of the records that exist in the caller's workspace, by id. */
export async function loadRecords(scope: Reader, ids: readonly string[]): Promise<Map<string, SheetRecord>> {
  const {tx, actor} = scope;
  const found =
    tx.location === 'server'
      ? await tx.run(zql.records.where('id', 'IN', ids).where('workspaceId', actor.workspaceId))
      : await Promise.all(ids.map(id => findRow(scope, 'records', id)));
  return new Map(found.flatMap(record => (record ? [[record.id, record]] : [])));
}

const UPSERT = `
  insert into records (id, workspace_id, sheet_id, position, cells, sources, archived_at)
  select id, "workspaceId", "sheetId", position, cells, sources, to_timestamp("archivedAt" / 1000)
  from jsonb_to_recordset($1::text::jsonb) as listed (
    id text, "workspaceId" text, "sheetId" text, position float8, cells jsonb, sources jsonb, "archivedAt" float8)
  on conflict (id) do update set cells = excluded.cells, sources = excluded.sources, archived_at = excluded.archived_at`;

/** Stores new records, or the cells and archive mark of locked ones. The caller journals what changed. */
export async function saveRecords({tx}: Reader, records: readonly SheetRecord[]): Promise<void> {
  if (records.length === 0) return;
  if (tx.location === 'server') await tx.dbTransaction.query(UPSERT, [JSON.stringify(records)]);
  else for (const record of records) await tx.mutate.records.upsert(record);
}
