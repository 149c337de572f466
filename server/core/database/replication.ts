import {setTimeout as sleep} from 'node:timers/promises';
import type postgres from 'postgres';
import type {Sql} from './sql.ts';

const POLL_MS = 15;
const LONGEST_WAIT_MS = 3000;
const LONGEST_REST_MS = 1000;

/** How far Postgres's log has been written. */
export async function logPosition(sql: Sql): Promise<string> {
  const [written] = await sql<{lsn: string}[]>`select pg_current_wal_lsn()::text as lsn`;
  return written?.lsn ?? '0/0';
}

/**
 * Waits until zero-cache has taken everything written so far. Called between the chunks of a large write, it keeps
 * colleagues' edits from queueing behind the whole of it. It returns at once when zero-cache is not running.
 *
 * zero-cache answers promptly only for synced rows. Amid other writes, give an `upTo` from just before a synced one.
 */
export async function awaitReplication(sql: Sql, upTo?: string): Promise<void> {
  const written = upTo ?? (await logPosition(sql));
  for (const until = Date.now() + LONGEST_WAIT_MS; Date.now() < until; ) {
    const behind = await sql`
      select from pg_replication_slots
      where active and database = current_database() and confirmed_flush_lsn < ${written}::pg_lsn`;
    if (behind.length === 0) return;
    await sleep(POLL_MS);
  }
}

/** Whether anybody, in any workspace, has changed something in the last few seconds. */
export async function isAnybodyEditing(sql: Sql): Promise<boolean> {
  const recent = await sql`
    select from (select event_id from undo_steps order by id desc limit 1) last join events on events.id = event_id
    where created_at > now() - interval '10 seconds'`;
  return recent.length > 0;
}

type PacedWriter = (write: (tx: Sql) => Promise<void>, rests: boolean) => Promise<void>;

/**
 * Writes chunks of synced rows, so that zero-cache never has more than one to take. It sees a chunk only once that is
 * committed, so Postgres stores the next meanwhile. With `rests`, a chunk is waited for, and then as long again: sending
 * the rows on to browsers costs zero-cache about as much, and it does not say when it has done so.
 */
export function pacedWriter(sql: postgres.Sql): PacedWriter {
  let lastChunk: string | undefined;
  return async (write, rests) => {
    const began = performance.now();
    const [beforeCommit] = await sql.begin(async tx => {
      await write(tx);
      if (lastChunk) await awaitReplication(tx, lastChunk);
      return tx<{lsn: string}[]>`select pg_current_wal_insert_lsn()::text as lsn`;
    });
    lastChunk = rests ? undefined : beforeCommit?.lsn;
    if (!rests) return;
    await awaitReplication(sql, beforeCommit?.lsn);
    await sleep(Math.min(performance.now() - began, LONGEST_REST_MS));
  };
}
