import type {Sheet} from '../../../zero-schema/schema.ts';
import type {Sql} from '../../core/database/sql.ts';
import {defineTask, enqueue} from '../../core/jobs/task.ts';
import {type Gone, purge} from './purge.ts';
import {eventsOf} from './scrub-events.ts';
import {readTables, rowsOf, type Tables} from './tables.ts';

/**
 * A file cannot lose one row, so the exports that the sheet's workflow published go whole, and so do its uploads. One
 * that was only previewed names no sheet, so all go that nobody is working with.
 */
export async function dropFiles(sql: Sql, tables: Tables, sheet: Sheet, gone: Gone): Promise<void> {
  const isUploaded = () => sql`
    workspace_id = ${sheet.workspaceId}
    and (created_at < now() - interval '10 minutes' or id in (select args->>'uploadId' from events where ${eventsOf(sql, sheet)}))
    and not exists (select from graphile_worker._private_jobs where payload->>'uploadId' = uploads.id)
    and not exists (select from long_writes where args->>'uploadId' = uploads.id)`;
  const published = rowsOf(sql, tables, 'published_files', () => sql`sheet_id = ${sheet.id}`);
  await purge(sql, [...rowsOf(sql, tables, 'uploads', isUploaded), ...published], {...gone, ids: new Set()});
}

const isUnheld = (sql: Sql, tables: Tables) =>
  [...tables.values()]
    .filter(({name, columns}) => 'snapshot_id' in columns && name !== 'shared_reads')
    .reduce((all, {name}) => sql`${all} and not exists (select from ${sql(name)} where snapshot_id = s.id)`, sql`true`);

/** A cell's evidence names its page too, as does a copy of that cell in a version or another sheet. */
async function dropUncited(sql: Sql, workspaceId: string, unheld: readonly {id: string}[]): Promise<void> {
  if (unheld.length === 0) return;
  await sql`
    with dropped as (
      delete from snapshots where id in (
        select unnest(${unheld.map(({id}) => id)}::text[])
        except select jsonb_path_query(sources, '$.*.evidence.snapshotId') #>> '{}' from (
          select sources from records where workspace_id = ${workspaceId}
          union all select sources from version_records join versions v on v.id = version_id where v.workspace_id = ${workspaceId}
        ) cells)
      returning id
    ) delete from shared_reads where snapshot_id in (select id from dropped)`;
}

/** Drops the pages that were read for what has gone, unless something that stays cites them. */
export async function dropPages(
  sql: Sql,
  tables: Tables,
  workspaceId: string,
  gone: Gone,
  hosts: string[],
): Promise<void> {
  const hostIn = (text: ReturnType<Sql>) => sql`substring(${text} from '^(?:[a-z]+:/*)*(?:www[.])?([^/:?#]+)')`;
  const reads = await sql<{id: string | null}[]>`
    delete from shared_reads r
    where (reply->>'url' = any(${[...gone.urls]}::text[]) or ${hostIn(sql`reply->>'url'`)} = any(${hosts}::text[]))
      and not exists (select from snapshots s where s.id = r.snapshot_id and s.workspace_id <> ${workspaceId})
    returning snapshot_id as id`;
  await sql`delete from paces where ${hostIn(sql`key`)} = any(${hosts}::text[])`;
  const ids = [...gone.snapshotIds, ...reads.flatMap(({id}) => id ?? [])];
  const unheld = await sql<{id: string}[]>`
    select id from snapshots s where id = any(${ids}::text[]) and ${isUnheld(sql, tables)}`;
  await dropUncited(sql, workspaceId, unheld);
}

/** A page that nothing points at, such as one opened in the reader, cannot be traced to its record. All those go. */
async function dropStrayPages(sql: Sql, tables: Tables, workspaceId: string): Promise<void> {
  const stray = await sql<{id: string}[]>`
    select id from snapshots s where workspace_id = ${workspaceId} and read_at < now() - interval '10 minutes'
      and not exists (select from shared_reads where snapshot_id = s.id) and ${isUnheld(sql, tables)}`;
  await dropUncited(sql, workspaceId, stray);
}

export const sweepAfterErasing = defineTask<{workspaceId: string}>({
  name: 'sweep-after-erasing',
  run: async ({workspaceId}, {services: {sql}}) => dropStrayPages(sql, await readTables(sql), workspaceId),
});

/** By then, a page that was read just now is no longer shared between readers. */
const SECOND_SWEEP_MS = 2.5 * 3_600_000;

export async function sweepPages(sql: Sql, tables: Tables, workspaceId: string): Promise<void> {
  await dropStrayPages(sql, tables, workspaceId);
  await enqueue(sql, sweepAfterErasing, {workspaceId}, {runAt: Date.now() + SECOND_SWEEP_MS});
}
