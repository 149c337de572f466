import type {Reversal} from '../../zero-schema/history/verbs.ts';
import type {Change} from '../../zero-schema/verbs/scope.ts';
import type {ServerScope} from '../verbs/handler.ts';
import {DraftRows} from './draft-rows.ts';
import {findProtected} from './protections.ts';
import {type Reverters, revertCell, revertRow} from './reverters.ts';
import {type Unit, unitsOf} from './units.ts';

export type Reverted = Omit<Reversal, 'summary'>;

/** Takes back a unit change by change, with the features' own reverters. If one declines, the rest are rolled back. */
async function revertWith(special: Reverters, scope: ServerScope, unit: Unit): Promise<boolean> {
  const {sql, journal} = scope;
  const noted = journal.changes.length;
  const several = unit.length > 1;
  let whole = true;
  if (several) await sql`savepoint unit`;
  for (const change of unit) {
    const revert = special[change.target] ?? (change.target === 'cell' ? revertCell : revertRow);
    whole &&= await revert(scope, change);
  }
  if (!whole) journal.changes.length = noted;
  if (several && !whole) await sql`rollback to savepoint unit`;
  if (several) await sql`release savepoint unit`;
  return whole;
}

/** Takes back an event's changes, last first, skipping those that have been overwritten or built on since. */
export async function revertEvent(scope: ServerScope, eventId: string): Promise<Reverted> {
  const changes = await scope.sql<Change[]>`
    select target, row_id as "rowId", record_id as "recordId", column_id as "columnId", before, after
    from changes where event_id = ${eventId} order by id desc`;
  const recordIds = [...new Set(changes.flatMap(change => change.recordId ?? []))];
  await scope.lock('records', recordIds);
  const special: Reverters = Object.assign({}, ...scope.services.features.map(feature => feature.reverters));
  const hasOwnWay = ({target}: Change): boolean => target !== 'cell' && target in special;
  const kept = await findProtected(scope, eventId, changes, recordIds);
  const drafts = new DraftRows(scope);
  await drafts.load(changes.filter(change => !hasOwnWay(change)));

  const units = unitsOf(changes);
  const left: Unit[] = [];
  let reversed = 0;
  for (const unit of units) {
    if (unit.some(change => kept.has(change))) continue;
    if (!unit.some(hasOwnWay) && drafts.revert(unit)) reversed++;
    else if (unit.some(change => change.target in special)) left.push(unit);
  }
  await drafts.save();
  for (const unit of left) if (await revertWith(special, scope, unit)) reversed++;

  const first = changes.at(-1);
  const columnId = changes.some(change => change.target === 'triage') ? null : (first?.columnId ?? null);
  return {reversed, skipped: units.length - reversed, recordId: first?.recordId ?? null, columnId};
}
