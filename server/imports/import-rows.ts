import type {ReadOptions} from '../../zero-schema/tables/reading.ts';
import {Refusal} from '../../zero-schema/verbs/refusal.ts';
import {notify} from '../accounts/notices.ts';
import {awaitReplication} from '../database/replication.ts';
import {jsonb} from '../database/sql.ts';
import {type Attempt, defineTask} from '../jobs/task.ts';
import type {Services} from '../services.ts';
import {readUpload} from './uploads.ts';

type ImportJob = {sheetId: string; workspaceId: string; uploadId: string; options: ReadOptions; columnIds: string[]};

/** Small enough that a colleague's edit never waits long behind one transaction. */
const CHUNK_ROWS = 500;

async function writeRows(job: ImportJob, {services: {sql}, signal}: Attempt): Promise<void> {
  const {sheetId, workspaceId, columnIds} = job;
  const [sheet] = await sql<{done: number}[]>`
    select import_done as done from sheets where id = ${sheetId} and status = 'importing'`;
  if (!sheet) return;
  const {rows} = await readUpload(sql, job, job.options);
  for (let start = sheet.done; start < rows.length; start += CHUNK_ROWS) {
    signal.throwIfAborted();
    const chunk = rows
      .slice(start, start + CHUNK_ROWS)
      .map(row => Object.fromEntries(columnIds.flatMap((id, index) => (row[index] ? [[id, row[index]]] : []))));
    // A record's id comes from its row number, so a chunk written twice after a crash changes nothing.
    await sql`
      with added as (
        insert into records (id, workspace_id, sheet_id, position, cells)
        select ${sheetId}::text || '-' || (${start} + n), ${workspaceId}, ${sheetId}, ${start} + n, cells
        from jsonb_array_elements(${jsonb(sql, chunk)}) with ordinality as listed (cells, n)
        on conflict do nothing
      )
      update sheets set import_done = ${start + chunk.length} where id = ${sheetId}`;
    if (start + CHUNK_ROWS < rows.length) await awaitReplication(sql);
  }
  await sql`update sheets set status = 'ready' where id = ${sheetId}`;
}

async function removeWhole({sql}: Services, {sheetId, workspaceId}: ImportJob, why: string): Promise<void> {
  const someRows = () => sql`select id from records where sheet_id = ${sheetId} limit ${CHUNK_ROWS}`;
  while ((await sql`delete from records where id in (${someRows()})`).count > 0) await awaitReplication(sql);
  await sql.begin(async tx => {
    const [sheet] = await tx<{name: string; userId: string | null}[]>`
      delete from sheets where id = ${sheetId} returning name, created_by as "userId"`;
    if (!sheet?.userId) return;
    const text = `The import of ${sheet.name} failed and was removed. ${why}`;
    await notify(tx, {workspaceId, userId: sheet.userId, text});
  });
}

export const importRows = defineTask<ImportJob>({
  name: 'import-rows',
  attempts: 4,
  insists: true,
  async run(job, attempt) {
    try {
      await writeRows(job, attempt);
    } catch (error) {
      if (!(error instanceof Refusal) && !attempt.isLast) throw error;
      attempt.services.log.error({err: error, sheetId: job.sheetId}, 'an import failed');
      await removeWhole(attempt.services, job, error instanceof Error ? error.message : '');
    }
  },
});
