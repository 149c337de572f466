import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {CellChange} from '../../../zero-schema/sheets/history/verbs.ts';
import {getRecord} from '../../../zero-schema/sheets/records/lookups.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';

const MOST = 200;

/** It includes the same cell of every record that has been merged into this one. */
export async function readCellHistory(
  scope: ServerScope,
  {recordId, columnId}: {recordId: string; columnId: string},
): Promise<{changes: CellChange[]; more: boolean}> {
  const {sheetId} = await getRecord(scope, recordId);
  await getRow(scope, 'columns', columnId, 'column');
  const changes = await scope.sql<CellChange[]>`
    with recursive same (id) as (
      select ${recordId}::text
      union
      select r.id from records r join same on r.merged_into = same.id
      where r.sheet_id = ${sheetId} and r.archived_at is not null
    )
    select c.id::text, e.summary, e.actor_id as "actorId", e.via, e.rule,
      round(extract(epoch from e.created_at) * 1000)::float8 as at, c.before, c.after
    from changes c join events e on e.id = c.event_id
    where c.record_id in (select id from same) and c.column_id = ${columnId} and c.target = 'cell'
    order by c.id desc limit ${MOST + 1}`;
  return {changes: changes.slice(0, MOST), more: changes.length > MOST};
}
