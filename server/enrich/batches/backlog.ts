import type {Sql} from '../../core/database/sql.ts';

const CHUNK_ROWS = 500;

/** Lists the next of a locked batch's rows as waiting. False when there are none left. */
export async function takeFromBacklog(sql: Sql, batchId: string): Promise<boolean> {
  const listed = await sql`
    with taken as (
      delete from batch_backlog where batch_id = ${batchId}
        and position = (select min(position) from batch_backlog where batch_id = ${batchId} and not skipped)
      returning *
    )
    insert into batch_rows (batch_id, again, record_id, position)
    select batch_id, again, id, position + place from taken, unnest(record_ids) with ordinality as listed (id, place)`;
  return listed.count > 0;
}

export async function storeRows(sql: Sql, batchId: string, recordIds: string[], again: boolean): Promise<void> {
  for (let start = 0; start < recordIds.length; start += CHUNK_ROWS)
    await sql`
      insert into batch_backlog (batch_id, again, position, record_ids)
      values (${batchId}, ${again}, ${start}, ${recordIds.slice(start, start + CHUNK_ROWS)}::text[])`;
  await takeFromBacklog(sql, batchId);
}

export async function reopenUnfinished(sql: Sql, batchId: string): Promise<void> {
  await sql`update batch_rows set state = 'waiting', unfinished = false where batch_id = ${batchId} and unfinished`;
}

/** Gives up every row that has not been started, and the rest of the chain for those that have. */
export async function skipWaitingRows(sql: Sql, batchId: string): Promise<void> {
  await sql`update batch_rows set state = 'skipped' where batch_id = ${batchId} and state = 'waiting'`;
  await sql`update batch_rows set unfinished = false where batch_id = ${batchId} and unfinished`;
  await sql`update batches set was_cancelled = true where id = ${batchId}`;
  await sql`update batch_backlog set skipped = true where batch_id = ${batchId}`;
}
