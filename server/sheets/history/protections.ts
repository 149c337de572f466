import {findRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {Change} from '../../../zero-schema/core/verbs/scope.ts';
import type {Cell} from '../../../zero-schema/sheets/records/cell.ts';
import {getColumns} from '../../../zero-schema/sheets/records/lookups.ts';
import {isRespelling} from '../../../zero-schema/sheets/records/respelling.ts';
import {columnNamed} from '../../../zero-schema/sheets/targets/binding.ts';
import type {StoredChange} from '../../core/verbs/events.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {repeatingKeys} from '../update/repeated-keys.ts';
import {valuesOnly} from './units.ts';

const archivesAgain = ({before, after}: Change): boolean => after.archivedAt === null && Boolean(before.archivedAt);

/** Of the records and columns that undo would take away, those in which somebody else has worked since. */
async function usedByOthers({sql, actor}: ServerScope, arrivals: readonly StoredChange[]): Promise<Set<string>> {
  if (arrivals.length === 0) return new Set();
  const since = Math.min(...arrivals.map(({id}) => id));
  const idsOf = (table: string): string[] => arrivals.flatMap(({target, rowId}) => (target === table ? rowId : []));
  const [recordIds, columnIds] = [idsOf('records'), idsOf('columns')];
  const used = await sql<{id: string}[]>`
    select distinct used as id from (
      (select id, event_id, record_id as used from changes where record_id = any(${recordIds}::text[]) offset 0)
      union all
      select id, event_id, column_id from changes where ${columnIds.length > 0} and column_id = any(${columnIds}::text[])
    ) c join events e on e.id = c.event_id
    where c.id > ${since} and e.workspace_id = ${actor.workspaceId} and e.actor_id is distinct from ${actor.userId}`;
  return new Set(used.map(({id}) => id));
}

async function nameIsTaken(scope: ServerScope, {rowId, before}: Change, all: readonly Change[]): Promise<boolean> {
  const column = await findRow(scope, 'columns', rowId);
  if (!column || before.archivedAt || !('name' in before || 'archivedAt' in before)) return false;
  // The same undo may rename or archive the column that has the name now.
  const others = (await getColumns(scope, column.sheetId))
    .map(other => ({...other, ...all.findLast(each => each.target === 'columns' && each.rowId === other.id)?.before}))
    .filter(other => other.id !== rowId && !other.archivedAt);
  return columnNamed(others, String(before.name ?? column.name)) !== undefined;
}

/** The changes that must stay although nobody has overwritten them, because something since depends on them. */
export async function findProtected(
  scope: ServerScope,
  eventId: string,
  changes: readonly StoredChange[],
  recordIds: readonly string[],
): Promise<Set<Change>> {
  const {sql} = scope;
  const itemIds = changes.flatMap(change => (change.target === 'findings' ? change.rowId : []));
  const used = await usedByOthers(scope, changes.filter(archivesAgain));
  // What was decided before the record's present run was finalized is locked with it.
  const closed = await sql<{id: string}[]>`
    select f.id from findings f where f.id = any(${itemIds}::text[]) and (select created_at from events where id = ${eventId}) <= (
      select finalized_at from runs where record_id = f.record_id and pack_key = f.pack_key order by number desc limit 1)`;
  const holders = await sql<{recordId: string; columnId: string; value: string}[]>`
    select record_id as "recordId", column_id as "columnId", value from findings
    where record_id = any(${[...recordIds]}::text[]) and state = 'canonical' and id <> all(${itemIds}::text[])`;
  const sealed = new Set(closed.map(({id}) => id));
  const holding = new Set(holders.map(({recordId}) => recordId));
  const accepted = new Set(holders.map(({recordId, columnId, value}) => `${recordId} ${columnId} ${value}`));

  const found = new Set<Change>(await repeatingKeys(scope, eventId, changes));
  for (const change of changes) {
    const {target, rowId, columnId} = change;
    const stays =
      (archivesAgain(change) && used.has(rowId)) ||
      (target === 'findings' && sealed.has(rowId)) ||
      (target === 'cell' &&
        holding.has(rowId) &&
        !isRespelling(change.before as Cell, change.after as Cell) &&
        valuesOnly('after', change).some(value => accepted.has(`${rowId} ${columnId} ${value}`))) ||
      (target === 'columns' && (await nameIsTaken(scope, change, changes)));
    if (stays) found.add(change);
  }
  return found;
}
