import type {Sql} from '../../core/database/sql.ts';
import {following} from '../../core/http/progress.ts';
import {PAGE_ROWS} from './scan-records.ts';

export async function countRecords(sql: Sql, sheetId: string): Promise<number> {
  const [{count}] = await sql<[{count: number}]>`
    select count(*)::int from records where sheet_id = ${sheetId} and archived_at is null`;
  return count;
}

/** For a scan of so many records. Each page stands for as many of them, whatever a filter leaves of it. */
export const followRecords = <Page>(pages: AsyncIterable<Page>, records: number): AsyncGenerator<Page> =>
  following(Math.max(1, records / PAGE_ROWS))(pages);
