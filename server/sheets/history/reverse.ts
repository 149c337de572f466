import type {Reversal} from '../../../zero-schema/core/history/verbs.ts';
import {MAX_COLUMNS} from '../../../zero-schema/core/limits.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {makeRoom} from '../../../zero-schema/sheets/records/create-records.ts';
import {getColumns, getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {pagesOf} from '../../core/database/pages.ts';
import {dropUndoStep, flipUndoStep, nextUndoStep} from '../../core/history/undo-stack.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {startLongWrite} from './long-write.ts';
import type {LongWrite} from './long-write-kind.ts';
import {lockLongWrites} from './long-write-rows.ts';
import {type Reverted, revertEvent} from './revert-event.ts';

type Reversing = {sheetId: string; eventId: string; label: string; wasStopped: boolean};
type Stopped = {turn: string; kind: string; args: Reversing};

/** The most records, and changes, that are taken back in one transaction. */
const AT_ONCE = {records: 1000, changes: 20_000};

/** Its steps are record ids. The empty one stands for the changes that belong to no record. */
export const longReversal: LongWrite<Reversing, string> = {
  name: 'reverse',
  label: ({label}) => label,
  chunkSize: 300,
  canStop: ({wasStopped}) => !wasStopped,
  async *plan(scope, {sheetId, eventId}) {
    // Records that leave go first, to make room for those that return.
    const steps = scope.sql`
      select coalesce(c.record_id, '') as id, coalesce(sum(
        (r.archived_at is not null and c.before->>'archivedAt' is null)::int
        - (r.archived_at is null and c.before->>'archivedAt' is not null)::int
      ) filter (where r.id is not null), 0)::int as growth
      from changes c left join records r on c.target = 'records' and c.before ? 'archivedAt' and r.id = c.row_id
      where c.event_id = ${eventId} group by 1 order by coalesce(c.record_id, '') <> '', 2, min(c.id)`;
    let growth = 0;
    for await (const page of pagesOf<{id: string; growth: number}>(scope.sql, steps)) {
      for (const step of page) growth += step.growth;
      yield page.map(({id}) => id);
    }
    if (growth > 0) await makeRoom(scope, sheetId, growth);
  },
  write: async (scope, recordIds, args) => (await revertWithinLimits(scope, args, recordIds)).skipped,
};

async function revertWithinLimits(scope: ServerScope, args: Reversing, only?: string[]): Promise<Reverted> {
  const {sheetId} = args;
  const reverted = await revertEvent(scope, args.eventId, only);
  const returning = new Set(
    scope.journal.changes.flatMap(({target, after}) => (after.archivedAt === null ? target : [])),
  );
  if (returning.has('records')) await makeRoom(scope, sheetId, 0);
  if (!returning.has('columns')) return reverted;
  await scope.lock('sheets', [sheetId]);
  if ((await getColumns(scope, sheetId)).length > MAX_COLUMNS)
    throw new Refusal('limit', `A sheet holds at most ${MAX_COLUMNS} columns. Delete one, then try again.`);
  return reverted;
}

/** At once, if it is small and no long write of the caller's own has to come first. */
async function takeBack(scope: ServerScope, args: Reversing, stopped?: Stopped): Promise<Omit<Reversal, 'summary'>> {
  const {sql, actor} = scope;
  const [{isLong}] = await sql<[{isLong: boolean}]>`
    select count(distinct record_id) > ${AT_ONCE.records} or count(*) > ${AT_ONCE.changes}
      or (${!stopped} and exists (select from long_writes where sheet_id = ${args.sheetId} and actor_id = ${actor.userId}
        and kind = ${longReversal.name})) as "isLong"
    from (select record_id from changes where event_id = ${args.eventId} limit ${AT_ONCE.changes + 1}) first`;
  if (!isLong) return {...(await revertWithinLimits(scope, args)), finished: true};
  const {finished} = await startLongWrite(scope, longReversal, args, {turn: stopped?.turn});
  return {reversed: scope.journal.changes.length, skipped: 0, recordId: null, columnId: null, finished};
}

/** Ends an event's long write, if it has one that may be stopped, and leaves its undo step as if it had never begun. */
async function stop({sql}: ServerScope, eventId: string): Promise<Stopped | undefined> {
  const [stopped] = await sql<Stopped[]>`
    delete from long_writes where id = ${eventId} and can_stop returning turn::text, kind, args`;
  if (stopped?.kind === longReversal.name)
    await sql`
      update undo_steps set undone = not undone, applied_by = ${stopped.args.eventId} where applied_by = ${eventId}`;
  else if (stopped) await sql`delete from undo_steps where event_id = ${eventId}`;
  return stopped;
}

async function stopAndTakeBack(scope: ServerScope, sheetId: string, eventId: string): Promise<Reversal | undefined> {
  const stopped = await stop(scope, eventId);
  if (!stopped) return undefined;
  const {summary} = await getRow(scope, 'events', eventId, 'change');
  const args = {sheetId, eventId, label: 'Taking back a change that was stopped', wasStopped: true};
  scope.journal.summary = `stopped and took back: ${summary}`;
  return {summary, ...(await takeBack(scope, args, stopped))};
}

export async function stopLongWrite(scope: ServerScope, {writeId}: {writeId: string}): Promise<Reversal> {
  const {sql, actor, journal} = scope;
  const {sheetId, actorId} = await getRow(scope, 'events', writeId, 'change');
  if (actorId !== actor.userId && actor.role !== 'owner')
    throw new Refusal('forbidden', "Only an owner can stop somebody else's change.");
  if (sheetId) await lockLongWrites(sql, sheetId);
  journal.sheetId = sheetId;
  const reversal = sheetId && (await stopAndTakeBack(scope, sheetId, writeId));
  if (!reversal) throw new Refusal('conflict', 'It is too late to stop this change. Whoever made it can undo it.');
  return reversal;
}

export async function reverse(scope: ServerScope, sheetId: string, direction: 'undo' | 'redo'): Promise<Reversal> {
  const sheet = await getSheet(scope, sheetId);
  scope.journal.sheetId = sheet.id;
  await lockLongWrites(scope.sql, sheetId);
  const step = await nextUndoStep(scope, sheetId, direction);
  if (!step) throw new Refusal('conflict', `You have nothing to ${direction} on this sheet.`);
  const stopped = await stopAndTakeBack(scope, sheetId, step.appliedBy);
  if (stopped) return {...stopped, summary: step.summary};

  await flipUndoStep(scope, step);
  const label = `${direction === 'undo' ? 'Undoing' : 'Redoing'} a large change`;
  const reverted = await takeBack(scope, {sheetId, eventId: step.appliedBy, label, wasStopped: false});
  if (sheet.archivedAt !== null && (await getSheet(scope, sheetId)).archivedAt !== null) {
    throw new Refusal('locked', 'This sheet is archived. Restore it to change it.');
  }
  const failed = reverted.finished && reverted.reversed === 0;
  if (failed) await dropUndoStep(scope, step);
  const done = failed ? `could not ${direction}` : direction === 'undo' ? 'undid' : 'redid';
  scope.journal.summary = `${done}: ${step.summary}`;
  return {summary: step.summary, ...reverted};
}
