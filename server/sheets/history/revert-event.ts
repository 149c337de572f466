import type {Reversal} from '../../../zero-schema/core/history/verbs.ts';
import type {Change} from '../../../zero-schema/core/verbs/scope.ts';
import {listColumnIds} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {StoredChange} from '../../core/verbs/events.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {DraftRows} from './draft-rows.ts';
import {findProtected} from './protections.ts';
import {type Reverters, revertCell, revertRow} from './reverters.ts';
import {type Unit, unitsOf} from './units.ts';

export type Reverted = Omit<Reversal, 'summary' | 'finished'>;

/** Whether putting back the old values is all there is to do. A held value without its cell's change needs more. */
function isPlain(unit: Unit, special: Reverters): boolean {
  const hasCell = unit.some(({target}) => target === 'cell');
  return unit.every(({target, before, after}) =>
    target === 'findings' ? hasCell || !(before.value || after.value) : target === 'cell' || !(target in special),
  );
}

/** Takes back a unit change by change, with the features' own reverters. If one declines, the rest are rolled back. */
async function revertWith(special: Reverters, scope: ServerScope, unit: Unit): Promise<boolean> {
  const {sql, journal} = scope;
  const several = unit.length > 1;
  const noted = several ? [...journal.changes] : undefined;
  let whole = true;
  if (several) await sql`savepoint unit`;
  for (const change of unit) {
    const revert = special[change.target] ?? (change.target === 'cell' ? revertCell : revertRow);
    whole &&= await revert(scope, change);
  }
  if (noted && !whole) journal.changes = noted;
  if (several && !whole) await sql`rollback to savepoint unit`;
  if (several) await sql`release savepoint unit`;
  return whole;
}

/** Last first. The empty id stands for the changes that belong to no record. */
function changesOf(sql: Sql, eventId: string, ofRecords?: string[]): Promise<StoredChange[]> {
  // Found by record alone, since Postgres takes a new event for a small one, and would read it whole for each chunk.
  const source = ofRecords
    ? sql`((select * from changes where record_id = any(${ofRecords}::text[]) offset 0)
        union all select * from changes where record_id is null and ${ofRecords.includes('')}) changes`
    : sql`changes`;
  return sql<StoredChange[]>`
    select id::float8, target, row_id as "rowId", record_id as "recordId", column_id as "columnId", before, after
    from ${source} where event_id = ${eventId} order by changes.id desc`;
}

/** Takes back an event's changes, last first, skipping those that have been overwritten or built on since. */
export async function revertEvent(scope: ServerScope, eventId: string, ofRecords?: string[]): Promise<Reverted> {
  const changes = await changesOf(scope.sql, eventId, ofRecords);
  const recordIds = [...new Set(changes.flatMap(change => change.recordId ?? []))];
  await scope.lock('records', recordIds);
  const special: Reverters = Object.assign({}, ...scope.services.features.map(feature => feature.reverters));
  const kept = await findProtected(scope, eventId, changes, recordIds);
  const drafts = new DraftRows(scope);
  await drafts.load(changes);

  const left: Unit[] = [];
  const count = {reversed: 0, skipped: 0};
  for (const unit of unitsOf(changes)) {
    const isKept = unit.some(change => kept.has(change));
    if (!isKept && isPlain(unit, special) && drafts.revert(unit)) count.reversed++;
    else left.push(unit);
  }
  await drafts.save();

  const {sheetId} = scope.journal;
  const lists = left.length > 0 && sheetId ? await listColumnIds(scope, sheetId) : new Set();
  for (const unit of left) {
    // In a list each link follows its own decision, so one that a colleague has changed need not hold back the rest.
    const inList = unit.some(({columnId}) => lists.has(columnId));
    const isLost = unit.some(change => kept.has(change)) || !unit.some(change => change.target in special);
    const outcomes: boolean[] = [];
    const isLocked = (change: Change): boolean => change.target === 'findings' && kept.has(change);
    if (inList)
      for (const change of unit) outcomes.push(!isLocked(change) && (await revertWith(special, scope, [change])));
    else outcomes.push(!isLost && (await revertWith(special, scope, unit)));
    const ofItems = outcomes.filter((_, at) => inList && unit[at]?.target === 'findings');
    for (const done of ofItems.length > 0 ? ofItems : outcomes) count[done ? 'reversed' : 'skipped']++;
  }

  const first = changes.at(-1);
  const columnId = changes.some(change => change.target === 'findings') ? null : (first?.columnId ?? null);
  return {...count, recordId: first?.recordId ?? null, columnId};
}
