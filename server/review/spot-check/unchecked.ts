import type {Reader} from '../../../zero-schema/core/verbs/scope.ts';
import type {Sql} from '../../core/database/sql.ts';

export type Where = {sheetId: string; columnId?: string};

/** The findings that a rule accepted and that can still be decided, by id. `among` keeps to some. */
export async function uncheckedIds(
  {sql, actor}: Reader & {sql: Sql},
  {sheetId, columnId}: Where,
  among?: readonly string[],
): Promise<string[]> {
  const rows = await sql<{id: string}[]>`
    select t.id from findings t
    join records r on r.id = t.record_id and r.archived_at is null
    join columns c on c.id = t.column_id and c.archived_at is null
    where t.sheet_id = ${sheetId} and t.workspace_id = ${actor.workspaceId} and t.state = 'canonical' and t.rule is not null
      ${columnId ? sql`and c.id = ${columnId}` : sql``}
      ${among ? sql`and t.id = any(${[...among]}::text[])` : sql``}
      and (select finalized_at from runs where record_id = t.record_id and pack_key = t.pack_key
        order by number desc limit 1) is null
    order by t.id`;
  return rows.map(({id}) => id);
}
