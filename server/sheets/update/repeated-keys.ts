import type {Change} from '../../../zero-schema/core/verbs/scope.ts';
import {idColumnOf} from '../../../zero-schema/sheets/export/id-column.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {getColumns, getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {loadRecords} from '../../../zero-schema/sheets/records/record-batch.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {recallChoices} from './update-choices.ts';

/** Of an event's changes, those whose reversal would bring back a key that a colleague has since given another record. */
export async function repeatingKeys(
  scope: ServerScope,
  eventId: string,
  changes: readonly Change[],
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
  const holders = await sql<{id: string; key: string}[]>`
    select r.id, cells->>${keyColumnId}::text as key from records r
    where r.sheet_id = ${sheetId} and r.archived_at is null
      and cells->>${keyColumnId}::text = any(${risky.map(keyOf)}::text[]) and exists (
        select from changes c join events e on e.id = c.event_id
        where c.record_id = r.id and (c.column_id = ${keyColumnId} or c.after ? 'archivedAt')
          and c.id > (select min(id) from changes where event_id = ${eventId})
          and e.actor_id is distinct from ${actor.userId})`;
  const byKey = Map.groupBy(holders, ({key}) => key);
  return risky.filter(change => byKey.get(keyOf(change))?.some(({id}) => id !== change.rowId));
}
