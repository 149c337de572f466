import type postgres from 'postgres';
import type {Change} from '../../../zero-schema/core/verbs/scope.ts';
import {idColumnOf} from '../../../zero-schema/sheets/export/id-column.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {getColumns, getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {loadRecords} from '../../../zero-schema/sheets/records/record-batch.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {StoredChange} from '../../core/verbs/events.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {recallChoices} from './update-choices.ts';

export type KeyedSheet = {sheetId: string; keyColumnId: string};

/**
 * The live records that have one of some keys, and were added or given their key by one of `events`, later than the
 * change `after`. It reads what has changed and not the sheet, so it can be asked for every chunk of a long write.
 */
export function keysGiven(
  sql: Sql,
  {sheetId, keyColumnId}: KeyedSheet,
  keys: string[],
  {after, events}: {after: number; events: postgres.Fragment},
): Promise<{id: string; key: string}[]> {
  return sql<{id: string; key: string}[]>`
    select r.id, r.key from (select id from events where sheet_id = ${sheetId} and ${events}) e, lateral (
      select record_id from changes
      where (event_id, id) > (e.id, ${after}::bigint) and event_id >= e.id and event_id <= e.id
        and (column_id = ${keyColumnId} or after ? 'archivedAt')
      order by event_id, id
    ) c, lateral (
      select id, cells->>${keyColumnId}::text as key from records where id = c.record_id and archived_at is null offset 0
    ) r where r.key = any(${keys}::text[])`;
}

/** Of an event's changes, those whose reversal would bring back a key that a colleague has since given another record. */
export async function repeatingKeys(
  scope: ServerScope,
  eventId: string,
  changes: readonly StoredChange[],
): Promise<Change[]> {
  const {sql, actor} = scope;
  const {sheetId} = scope.journal;
  if (!sheetId) return [];
  const keyColumnId =
    (await recallChoices(sql, sheetId)).keyColumnId ??
    idColumnOf({sheet: await getSheet(scope, sheetId), columns: await getColumns(scope, sheetId)})?.id;
  if (!keyColumnId) return [];
  const returns = ({target, before, after}: Change): boolean =>
    target === 'records' && before.archivedAt === null && Boolean(after.archivedAt);
  const setsKey = ({target, columnId}: Change): boolean => target === 'cell' && columnId === keyColumnId;
  const risky = changes.filter(change => returns(change) || setsKey(change));
  if (risky.length === 0) return [];

  const ids = risky.map(({rowId}) => rowId);
  const records = await loadRecords(scope, ids);
  const earlierKeys = new Map(risky.filter(setsKey).map(({rowId, before}) => [rowId, String(before.text)]));
  const keyOf = ({rowId}: Change): string =>
    earlierKeys.get(rowId) ?? cellText(records.get(rowId) ?? {cells: {}}, keyColumnId);
  const holders = await keysGiven(sql, {sheetId, keyColumnId}, risky.map(keyOf), {
    after: Math.min(...risky.map(({id}) => id)),
    // A colleague's long write may have begun well before it.
    events: sql`actor_id is distinct from ${actor.userId}
      and created_at > (select created_at - interval '1 day' from events where id = ${eventId})`,
  });
  const byKey = Map.groupBy(holders, ({key}) => key);
  return risky.filter(change => byKey.get(keyOf(change))?.some(({id}) => id !== change.rowId));
}
