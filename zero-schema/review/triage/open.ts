import * as v from 'valibot';
import {Refusal} from '../../core/verbs/refusal.ts';
import {findRow, getRow} from '../../core/verbs/rows.ts';
import type {Reader, Scope} from '../../core/verbs/scope.ts';
import {getPackState} from '../../enrich/fires/predict.ts';
import type {Finding, Item, Run, Sheet, SheetRecord} from '../../schema.ts';
import {openRecord} from '../../sheets/records/lookups.ts';
import {TRIAGE_STATES, type TriageState} from '../../sheets/targets/cell-status.ts';
import {getPack} from '../../sheets/targets/lookups.ts';
import type {Pack} from '../../sheets/targets/pack.ts';

export type OpenItem = {item: Item; finding: Finding; record: SheetRecord; sheet: Sheet; pack: Pack};
export type OpenRun = {run: Run; record: SheetRecord; sheet: Sheet; pack: Pack};

/** The state that the caller had before them. If somebody else has decided otherwise since, the verb refuses. */
export const Saw = v.optional(v.picklist(TRIAGE_STATES));

const FINALIZED = 'This run is finalized, so its decisions are locked. Fire again to start a new one.';

export const DID: Record<TriageState, string> = {
  pending: 'put it back to pending',
  canonical: 'accepted it',
  context: 'kept it as context',
  discarded: 'discarded it',
};

/** The finding of any of its items, copies included. */
export async function getFinding(scope: Reader, itemId: string): Promise<Finding> {
  const own = await findRow(scope, 'findings', itemId);
  return own ?? getRow(scope, 'findings', (await getRow(scope, 'items', itemId, 'item')).findingId, 'item');
}

/** Locks a finding's record, then reads what stands. */
export async function openFinding(scope: Scope, itemId: string): Promise<OpenItem> {
  const {record, sheet} = await openRecord(scope, (await getFinding(scope, itemId)).recordId);
  const finding = await getFinding(scope, itemId);
  const item = await getRow(scope, 'items', finding.itemId, 'item');
  return {item, finding, record, sheet, pack: await getPack(scope, finding.packKey)};
}

/** Another person's own decision, which only a deliberate step overrides. */
export const isColleagues = ({state, decidedBy, rule}: Finding, userId: string | null): boolean =>
  state !== 'pending' && rule === null && decidedBy !== null && decidedBy !== userId;

/** `openFinding` for a decision. It refuses while the record's run is finalized, and over an unseen decision. */
export async function openItem(scope: Scope, itemId: string, saw?: TriageState): Promise<OpenItem> {
  const open = await openFinding(scope, itemId);
  const {item, finding, record, pack} = open;
  if ((await getPackState(scope, record.id, pack)).finalized) throw new Refusal('locked', FINALIZED);
  if (saw && saw !== finding.state && isColleagues(finding, scope.actor.userId)) {
    const who = (await findRow(scope, 'members', finding.decidedBy ?? ''))?.name ?? 'A colleague';
    const what = item.title.slice(0, 60).toWellFormed() || 'This item';
    throw new Refusal(
      'conflict',
      `“${what}”: ${who} ${DID[finding.state]} first. To change that, put it back to pending.`,
    );
  }
  return open;
}

/** Locks a run's record. It refuses a run that has closed. */
export async function openRun(scope: Scope, runId: string): Promise<OpenRun> {
  const {record, sheet} = await openRecord(scope, (await getRow(scope, 'runs', runId, 'run')).recordId);
  const run = await getRow(scope, 'runs', runId, 'run');
  if (run.closedAt !== null) {
    throw new Refusal('locked', run.finalizedAt ? FINALIZED : 'This run has ended. A newer one has taken its place.');
  }
  return {run, record, sheet, pack: await getPack(scope, run.packKey)};
}
