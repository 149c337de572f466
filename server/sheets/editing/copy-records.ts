import {notify} from '../../core/accounts/notices.ts';
import {awaitReplication} from '../../core/database/replication.ts';
import {jsonb} from '../../core/database/sql.ts';
import {type Attempt, defineTask} from '../../core/jobs/task.ts';

type CopyJob = {
  fromSheetId: string;
  sheetId: string;
  workspaceId: string;
  userId: string | null;
  /** The copy's column ids, by the original's. */
  columnIds: Record<string, string>;
};

const CHUNK_ROWS = 500;

async function copyChunks({fromSheetId, sheetId, columnIds}: CopyJob, {services: {sql}, signal}: Attempt) {
  const originals = await sql<{id: string}[]>`
    select id from records where sheet_id = ${fromSheetId} and archived_at is null order by position, id`;
  const rekeyed = (field: 'cells' | 'sources') => sql`
    coalesce((select jsonb_object_agg(map.ids ->> key, value) from jsonb_each(${sql(field)}) where map.ids ? key), '{}')`;
  for (let start = 0; start < originals.length; start += CHUNK_ROWS) {
    signal.throwIfAborted();
    const ids = originals.slice(start, start + CHUNK_ROWS).map(({id}) => id);
    // A copy's id comes from its original's, so a chunk written twice after a crash changes nothing.
    await sql`
      with added as (
        insert into records (id, workspace_id, sheet_id, position, cells, sources)
        select ${sheetId}::text || '-' || left(md5(r.id), 16), workspace_id, ${sheetId}, ${start} + n,
          ${rekeyed('cells')}, ${rekeyed('sources')}
        from unnest(${ids}::text[]) with ordinality as listed (id, n) join records r using (id),
          (select ${jsonb(sql, columnIds)} as ids) map
        on conflict do nothing
      )
      update sheets set import_done = ${start + ids.length}, import_total = ${originals.length} where id = ${sheetId}`;
    if (start + CHUNK_ROWS < originals.length) await awaitReplication(sql);
  }
  await sql`update sheets set status = 'ready' where id = ${sheetId}`;
}

export const copyRecords = defineTask<CopyJob>({
  name: 'copy-records',
  attempts: 4,
  insists: true,
  async run(job, attempt) {
    try {
      await copyChunks(job, attempt);
    } catch (error) {
      if (!attempt.isLast) throw error;
      const {sql, log} = attempt.services;
      const {sheetId, workspaceId, userId} = job;
      log.error({err: error, sheetId}, 'copying a sheet failed');
      await sql`
        update sheets set status = 'ready', archived_at = now(), name = name || ' (incomplete)' where id = ${sheetId}`;
      const text = 'Duplicating a sheet failed, and the incomplete copy has been archived. The original is unchanged.';
      if (userId) await notify(sql, {workspaceId, userId, text});
    }
  },
});
