import {setTimeout as sleep} from 'node:timers/promises';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {ReadOptions} from '../../../zero-schema/sheets/tables/reading.ts';
import {notify} from '../../core/accounts/notices.ts';
import {awaitReplication, isAnybodyEditing, pacedWriter} from '../../core/database/replication.ts';
import {type Attempt, defineTask} from '../../core/jobs/task.ts';
import type {Services} from '../../core/services.ts';
import {settleNotations} from '../cleaning/notations.ts';
import {type ImportTarget, insertRows} from './insert-rows.ts';
import {CHUNK_ROWS} from './reading-pieces.ts';
import {type ParsedUpload, reportingTo, wholeReading} from './readings.ts';
import {type Head, settleHead} from './settle-head.ts';

/** It has a `head` if the sheet was made before the whole file had been read. */
type ImportJob = ImportTarget & {uploadId: string; options: ReadOptions; head?: Head};

const PROGRESS_MS = 1000;
/** Several chunks go together, without a rest, while there are no edits for them to hold up. */
const ROWS_WHILE_QUIET = 1000;

/** Waits for the whole file, which the server may be reading already for a preview, and shows how far it has come. */
async function readWhole(job: ImportJob, services: Services): Promise<ParsedUpload> {
  const {sql} = services;
  const reading = sql.begin(tx => wholeReading(tx, job, job.options, reportingTo(services, job)));
  for (;;) {
    const whole = await Promise.race([reading, sleep(PROGRESS_MS, undefined, {ref: false})]);
    if (whole) return whole;
    await sql`
      update sheets set import_done = rows_read from uploads
      where sheets.id = ${job.sheetId} and uploads.id = ${job.uploadId} and import_total = 0 and import_done < rows_read`;
  }
}

async function writeRows(job: ImportJob, {services, signal}: Attempt): Promise<void> {
  const {sql} = services;
  const {sheetId, head} = job;
  const rowsWritten = async (): Promise<number> => {
    const [sheet] = await sql<{done: number}[]>`
      select import_done as done from sheets where id = ${sheetId} and status = 'importing'`;
    return sheet?.done ?? Number.POSITIVE_INFINITY;
  };
  if (!Number.isFinite(await rowsWritten())) return;
  const reading = await readWhole(job, services);
  const target = head ? await sql.begin(tx => settleHead(tx, job, head, reading)) : job;
  const {rowCount} = reading.preview;
  const writePaced = pacedWriter(sql);
  let reportedAt = Date.now();
  for (let done = await rowsWritten(); done < rowCount; ) {
    signal.throwIfAborted();
    const givesWay = await isAnybodyEditing(sql);
    const end = Math.min(rowCount, done + (givesWay ? 1 : ROWS_WHILE_QUIET));
    const rows: string[][] = [];
    while (done + rows.length < end) rows.push(...(await reading.rowsFrom(sql, done + rows.length)));
    await writePaced(tx => insertRows(tx, target, done, rows), givesWay);
    done += rows.length;
    if (Date.now() - reportedAt < PROGRESS_MS) continue;
    await sql`update sheets set import_done = ${done} where id = ${sheetId} and status = 'importing'`;
    reportedAt = Date.now();
  }
  await settleNotations(sql, sheetId);
  await sql`update sheets set status = 'ready', import_done = ${rowCount} where id = ${sheetId}`;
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
      await removeWhole(
        attempt.services,
        job,
        error instanceof Refusal ? error.message : 'The server’s log has the cause.',
      );
    }
  },
});
