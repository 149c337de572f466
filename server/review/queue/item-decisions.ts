import {undo} from '../../../zero-schema/core/history/verbs.ts';
import type {PastDecision} from '../../../zero-schema/review/queue/decisions.ts';
import type {Finding} from '../../../zero-schema/schema.ts';
import type {Sql} from '../../core/database/sql.ts';

/** Oldest first. Notes and deferrals change the same row, but not its state, and are left out. */
export async function decisionsOn(sql: Sql, {id, recordId}: Finding): Promise<PastDecision[]> {
  const rows = await sql<PastDecision[]>`
    select c.id::text, c.after->>'state' as state, c.after->>'reason' as reason,
      case when e.rule is null then e.actor_id end as "actorId",
      (extract(epoch from e.created_at) * 1000)::float8 as at, e.verb = ${undo.name} as "isUndo"
    from changes c join events e on e.id = c.event_id
    where c.record_id in (${recordId}, (select found_for from findings where id = ${id}))
      and c.target = 'findings' and c.row_id = ${id} and c.after ? 'state'
    order by c.id`;
  return [...rows];
}
