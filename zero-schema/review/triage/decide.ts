import {Refusal} from '../../core/verbs/refusal.ts';
import {findRow, getRow, patchRow} from '../../core/verbs/rows.ts';
import type {Scope} from '../../core/verbs/scope.ts';
import {predictState} from '../../enrich/fires/predict.ts';
import type {Item, Run, Sheet, SheetRecord, Triage} from '../../schema.ts';
import {cellText} from '../../sheets/records/cell.ts';
import {openRecord} from '../../sheets/records/lookups.ts';
import type {PackState, TriageState} from '../../sheets/targets/cell-status.ts';
import {getPack} from '../../sheets/targets/lookups.ts';
import type {Pack} from '../../sheets/targets/pack.ts';
import {cellHolds, holdersOf} from './holders.ts';
import {type Origin, settle} from './settle.ts';

export type OpenItem = {item: Item; triage: Triage; record: SheetRecord; sheet: Sheet; pack: Pack};
export type OpenRun = {run: Run; record: SheetRecord; sheet: Sheet; pack: Pack};

const ended = (run: Run | undefined): Refusal =>
  new Refusal(
    'locked',
    run?.finalizedAt
      ? 'This run is finalized, so its decisions are locked. Fire again to start a new one.'
      : 'This run has ended, so its decisions are locked.',
  );

/** Locks an item's record, then reads the decision that stands. A copy gives way to the item that it copies. */
export async function openItem(scope: Scope, itemId: string): Promise<OpenItem> {
  const asked = await getRow(scope, 'items', itemId, 'item');
  const item = asked.copyOf ? await getRow(scope, 'items', asked.copyOf, 'item') : asked;
  const {record, sheet} = await openRecord(scope, item.recordId);
  const triage = await getRow(scope, 'triage', item.id, 'item');
  if (!triage.isOpen) throw ended(await findRow(scope, 'runs', item.runId));
  return {item, triage, record, sheet, pack: await getPack(scope, item.packKey)};
}

/** Locks a run's record. It refuses a run that has closed. */
export async function openRun(scope: Scope, runId: string): Promise<OpenRun> {
  const {record, sheet} = await openRecord(scope, (await getRow(scope, 'runs', runId, 'run')).recordId);
  const run = await getRow(scope, 'runs', runId, 'run');
  if (run.closedAt !== null) throw ended(run);
  return {run, record, sheet, pack: await getPack(scope, run.packKey)};
}

export type Decision = {state: TriageState; origin?: Origin} & Partial<
  Pick<Triage, 'columnId' | 'value' | 'reason' | 'bucket'>
>;

function predicted(before: PackState, triage: Triage, state: TriageState, stepId: string): PackState {
  if (before.runId !== triage.runId) return before;
  const counts = {...before.counts};
  const isCounted = (each: TriageState): boolean => each !== 'pending' || !triage.seen;
  if (isCounted(triage.state)) counts[triage.state]--;
  if (isCounted(state)) counts[state]++;
  const chip = before.chips[stepId];
  if (!chip || (state !== 'canonical' && triage.state !== 'canonical')) return {...before, counts};
  const accepted = state === 'canonical' || undefined;
  return {...before, counts, chips: {...before.chips, [stepId]: {...chip, accepted}}};
}

/** Makes decisions on a locked record as one event, writing and withdrawing their canonical values. */
export async function decideAll(
  scope: Scope,
  record: SheetRecord,
  decisions: readonly (readonly [Triage, Decision])[],
): Promise<SheetRecord> {
  const stamp = {decidedBy: scope.actor.userId, decidedAt: scope.now, eventId: scope.eventId, wasThere: false};
  const moves = decisions.map(
    ([triage, {state, origin, columnId = null, value = null, reason = null, bucket = null}]) => ({
      triage,
      origin,
      fields: {state, columnId, value, reason, bucket, deferredAt: null, ...stamp},
    }),
  );
  const settled = await settle(scope, record, moves);
  if (scope.tx.location === 'server') return settled;

  for (const [packKey, ofPack] of Map.groupBy(decisions, ([triage]) => triage.packKey)) {
    const items = await Promise.all(ofPack.map(([triage]) => findRow(scope, 'items', triage.id)));
    await predictState(scope, record, await getPack(scope, packKey), before =>
      ofPack.reduce((sum, [triage, {state}], at) => predicted(sum, triage, state, items[at]?.stepId ?? ''), before),
    );
  }
  return settled;
}

export const decide = (scope: Scope, record: SheetRecord, triage: Triage, decision: Decision): Promise<SheetRecord> =>
  decideAll(scope, record, [[triage, decision]]);

/**
 * After a cell has changed: accepted items whose value it no longer holds go back to pending. A locked decision
 * stands as it was made, and is only marked as released.
 */
export async function releaseWithdrawn(scope: Scope, record: SheetRecord, columnId: string): Promise<void> {
  const text = cellText(record, columnId);
  const dropped = (await holdersOf(scope, record.id, columnId)).filter(({value}) => !cellHolds(text, value));
  const open = dropped.filter(holder => holder.isOpen);
  await decideAll(
    scope,
    record,
    open.map(holder => [holder, {state: 'pending'}]),
  );
  for (const holder of dropped.filter(({isOpen}) => !isOpen)) {
    await patchRow(scope, 'triage', holder, {released: true, value: holder.value});
  }
}
