import {jsonb, type Sql} from '../../core/database/sql.ts';

/** Held by whoever starts, stops or continues a sheet's long write, and taken before any other lock. */
export async function lockLongWrites(sql: Sql, sheetId: string): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtextextended(${`long writes ${sheetId}`}, 0))`;
}

export async function storeChunks(
  sql: Sql,
  writeId: string,
  steps: readonly unknown[],
  from: number,
  size: number,
): Promise<void> {
  for (let start = from; start < steps.length; start += size)
    await sql`
      insert into long_write_chunks (write_id, start, steps)
      values (${writeId}, ${start}, ${jsonb(sql, steps.slice(start, start + size))})`;
}
