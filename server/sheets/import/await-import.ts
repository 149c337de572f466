import {setTimeout as sleep} from 'node:timers/promises';
import type {Sql} from '../../core/database/sql.ts';

/** Resolves when a sheet is ready and nothing more is being written to it, and fails if its import does. */
export async function awaitImport(sql: Sql, sheetId: string, signal?: AbortSignal): Promise<void> {
  for (;;) {
    const [sheet] = await sql<{isReady: boolean}[]>`
      select status = 'ready' and not exists (select from long_writes where sheet_id = ${sheetId}) as "isReady"
      from sheets where id = ${sheetId}`;
    if (!sheet) throw new Error("The import failed and was removed. The worker's log has the cause.");
    if (sheet.isReady) return;
    await sleep(50, undefined, {signal});
  }
}
