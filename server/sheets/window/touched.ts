import type {Sql} from '../../core/database/sql.ts';
import {defineTask} from '../../core/jobs/task.ts';

/** A server that has not looked for half of this must start afresh. */
export const TOUCHES_KEPT_MS = 60 * 60_000;

/** `seen` is a Postgres snapshot: which transactions had committed. */
export type Touched = {seen: string; recordIds: Set<string>; isReshaped: boolean};

/** What has been committed since an earlier look, in whatever order its transactions began. */
export async function touchedSince(sql: Sql, sheetId: string, seen: string | null): Promise<Touched> {
  // A row that the present snapshot cannot place came with a backup from another Postgres.
  const [row] = await sql<{seen: string; isGone: boolean; touches: (string[] | null)[] | null}[]>`
    select pg_current_snapshot()::text as seen, json_agg(ids) as touches,
      not exists (select from sheets where id = ${sheetId}) as "isGone"
    from touched_records
    where sheet_id = ${sheetId} and xid >= pg_snapshot_xmin(${seen}::text::pg_snapshot)
      and not pg_visible_in_snapshot(xid, ${seen}::text::pg_snapshot)
      and pg_visible_in_snapshot(xid, pg_current_snapshot())`;
  const touches = row?.touches ?? [];
  return {
    seen: row?.seen ?? '',
    recordIds: new Set(touches.flatMap(ids => ids ?? [])),
    isReshaped: touches.includes(null) || row?.isGone === true,
  };
}

export const forgetTouches = defineTask<void>({
  name: 'forget-touches',
  schedule: '*/15 * * * *',
  async run(_, {services: {sql}}) {
    await sql`delete from touched_records where at < now() - make_interval(secs => ${TOUCHES_KEPT_MS / 1000})`;
  },
});
