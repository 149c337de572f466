import {setTimeout as sleep} from 'node:timers/promises';
import type {Sql} from './sql.ts';

const POLL_MS = 15;
const LONGEST_WAIT_MS = 3000;

/**
 * Waits until zero-cache has taken everything written so far. Called between the chunks of a large write, it keeps
 * colleagues' edits from queueing behind the whole of it. It returns at once when zero-cache is not running.
 */
export async function awaitReplication(sql: Sql): Promise<void> {
  const [written] = await sql<{lsn: string}[]>`select pg_current_wal_lsn()::text as lsn`;
  for (let waited = 0; waited < LONGEST_WAIT_MS; waited += POLL_MS) {
    const behind = await sql`
      select from pg_replication_slots
      where active and database = current_database() and confirmed_flush_lsn < ${written?.lsn ?? '0/0'}::pg_lsn`;
    if (behind.length === 0) return;
    await sleep(POLL_MS);
  }
}
