import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {ResultOf} from '../../../zero-schema/core/verbs/verb.ts';
import type {CellChange, cellHistory} from '../../../zero-schema/sheets/history/verbs.ts';
import {type CellHolder, readCell} from '../../../zero-schema/sheets/records/cell.ts';
import {getRecord, getSheet, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';

const MOST = 200;

/** It includes the same cell of every record that has been merged into this one, told apart from its own. */
export async function readCellHistory(
  scope: ServerScope,
  {recordId, columnId}: {recordId: string; columnId: string},
): Promise<ResultOf<typeof cellHistory>> {
  const {sql} = scope;
  const sheet = await getSheet(scope, (await getRecord(scope, recordId)).sheetId);
  await getRow(scope, 'columns', columnId, 'column');
  const aliases = await sql<(CellHolder & {id: string})[]>`
    with recursive same (id) as (
      select ${recordId}::text
      union
      select r.id from records r join same on r.merged_into = same.id
      where r.sheet_id = ${sheet.id} and r.archived_at is not null
    )
    select id, cells, sources from records join same using (id) where id <> ${recordId} order by position`;
  const changes = await sql<CellChange[]>`
    select c.id::text, nullif(c.record_id, ${recordId}) as "aliasId", e.summary, e.actor_id as "actorId", e.via, e.rule,
      round(extract(epoch from e.created_at) * 1000)::float8 as at, c.before, c.after
    from changes c join events e on e.id = c.event_id
    where c.record_id = any(${[recordId, ...aliases.map(({id}) => id)]}::text[])
      and c.column_id = ${columnId} and c.target = 'cell'
    order by c.id desc limit ${MOST + 1}`;
  return {
    changes: changes.slice(0, MOST),
    more: changes.length > MOST,
    aliases: aliases.map(alias => ({id: alias.id, name: recordName(sheet, alias), cell: readCell(alias, columnId)})),
  };
}
