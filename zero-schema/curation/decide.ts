import {predictState} from '../fires/predict.ts';
import type {TriageState} from '../fires/pulse-state.ts';
import {getPack} from '../packs/lookups.ts';
import type {Pack} from '../packs/pack.ts';
import {type Item, type Sheet, type SheetRecord, type Triage, zql} from '../schema.ts';
import {cellLines, cellText} from '../sheets/cell.ts';
import {openRecord} from '../sheets/lookups.ts';
import {sourceOf, writeCells} from '../sheets/write-cell.ts';
import {findRow, getRow, patchRow} from '../verbs/rows.ts';
import type {Scope} from '../verbs/scope.ts';

export type OpenItem = {item: Item; triage: Triage; record: SheetRecord; sheet: Sheet; pack: Pack};

/** Locks an item's record, then reads the decision that stands. */
export async function openItem(scope: Scope, itemId: string): Promise<OpenItem> {
  const item = await getRow(scope, 'items', itemId, 'item');
  const {record, sheet} = await openRecord(scope, item.recordId);
  const triage = await getRow(scope, 'triage', itemId, 'item');
  return {item, triage, record, sheet, pack: await getPack(scope, item.packKey)};
}

export type Decision = {state: TriageState} & Partial<Pick<Triage, 'columnId' | 'value' | 'reason'>>;

export async function decide(scope: Scope, record: SheetRecord, triage: Triage, decision: Decision): Promise<void> {
  const {state, columnId = null, value = null, reason = null} = decision;
  await patchRow(scope, 'triage', triage, {
    state,
    columnId,
    value,
    reason,
    decidedBy: scope.actor.userId,
    decidedAt: scope.now,
    eventId: scope.eventId,
  });
  if (scope.tx.location === 'server') return;

  const stepId = (await findRow(scope, 'items', triage.id))?.stepId ?? '';
  await predictState(scope, record, await getPack(scope, triage.packKey), before => {
    if (before.runId !== triage.runId) return before;
    const counts = {...before.counts};
    counts[triage.state]--;
    counts[state]++;
    const chip = before.chips[stepId];
    if (!chip || (state !== 'canonical' && triage.state !== 'canonical')) return {...before, counts};
    const accepted = state === 'canonical' || undefined;
    return {...before, counts, chips: {...before.chips, [stepId]: {...chip, accepted}}};
  });
}

const holdersOf = (scope: Scope, recordId: string, columnId: string): Promise<Triage[]> =>
  scope.tx.run(zql.triage.where('recordId', recordId).where('columnId', columnId).where('state', 'canonical'));

/** After a cell has changed: accepted items whose value it no longer holds go back to pending. */
export async function releaseWithdrawn(scope: Scope, record: SheetRecord, columnId: string): Promise<void> {
  const text = cellText(record, columnId);
  const held = new Set([text, ...cellLines(text)]);
  for (const holder of await holdersOf(scope, record.id, columnId)) {
    if (!held.has(holder.value ?? '')) await decide(scope, record, holder, {state: 'pending'});
  }
}

/** Takes an accepted item's value out of its cell, unless another decision also holds it. */
export async function withdrawValue(scope: Scope, record: SheetRecord, triage: Triage): Promise<SheetRecord> {
  const {columnId, value} = triage;
  if (triage.state !== 'canonical' || columnId === null) return record;
  const holders = await holdersOf(scope, record.id, columnId);
  if (holders.some(holder => holder.id !== triage.id && holder.value === value)) return record;
  const before = cellText(record, columnId);
  const others = cellLines(before).filter(line => line !== value);
  const text = before === value ? '' : others.join('\n');
  return writeCells(scope, record, [[columnId, {text, source: text ? sourceOf(scope, 'accepted') : null}]]);
}
