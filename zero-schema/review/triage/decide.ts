import {findRow} from '../../core/verbs/rows.ts';
import type {Scope} from '../../core/verbs/scope.ts';
import {predictState} from '../../enrich/fires/predict.ts';
import type {Finding, SheetRecord} from '../../schema.ts';
import {cellText} from '../../sheets/records/cell.ts';
import type {PackState, TriageState} from '../../sheets/targets/cell-status.ts';
import {getPack} from '../../sheets/targets/lookups.ts';
import {cellHolds} from './holders.ts';
import {type Origin, settle} from './settle.ts';

export type Decision = {state: TriageState; origin?: Origin} & Partial<
  Pick<Finding, 'columnId' | 'value' | 'reason' | 'bucket' | 'website'>
>;

function predicted(before: PackState, finding: Finding, state: TriageState, stepId: string): PackState {
  const counts = {...before.counts};
  counts[finding.state]--;
  counts[state]++;
  const chip = before.chips[stepId];
  if (!chip || (state !== 'canonical' && finding.state !== 'canonical')) return {...before, counts};
  const accepted = state === 'canonical' || undefined;
  return {...before, counts, chips: {...before.chips, [stepId]: {...chip, accepted}}};
}

/** Makes decisions on a locked record as one event, writing and withdrawing their canonical values. */
export async function decideAll(
  scope: Scope,
  record: SheetRecord,
  decisions: readonly (readonly [Finding, Decision])[],
): Promise<SheetRecord> {
  const {userId, rule = null} = scope.actor;
  const stamp = {decidedBy: userId, rule, decidedAt: scope.now, eventId: scope.eventId, wasThere: false};
  const moves = decisions.map(
    ([finding, {state, origin, columnId = null, value = null, reason = null, bucket = null, ...confirmed}]) => ({
      finding,
      origin,
      fields: {state, columnId, value, reason, bucket, deferredAt: null, ...confirmed, ...stamp},
    }),
  );
  const settled = await settle(scope, record, moves);
  if (scope.tx.location === 'server') return settled;

  for (const [packKey, ofPack] of Map.groupBy(decisions, ([finding]) => finding.packKey)) {
    const items = await Promise.all(ofPack.map(([finding]) => findRow(scope, 'items', finding.itemId)));
    await predictState(scope, record, await getPack(scope, packKey), before =>
      ofPack.reduce((sum, [finding, {state}], at) => predicted(sum, finding, state, items[at]?.stepId ?? ''), before),
    );
  }
  return settled;
}

export const decide = (scope: Scope, record: SheetRecord, finding: Finding, decision: Decision): Promise<SheetRecord> =>
  decideAll(scope, record, [[finding, decision]]);

/** After cells have changed: those of a record's accepted findings whose value has gone go back to pending. */
export async function releaseWithdrawn(scope: Scope, record: SheetRecord, holders: readonly Finding[]): Promise<void> {
  const dropped = holders.filter(({columnId, value}) => !cellHolds(cellText(record, columnId), value));
  await decideAll(
    scope,
    record,
    dropped.map(holder => [holder, {state: 'pending'}]),
  );
}
