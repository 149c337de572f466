import type {Verb} from '../../../zero-schema/core/verbs/verb.ts';
import type {ServerScope} from '../verbs/handler.ts';

const MOVES_THE_STACK = new Set(['edit.undo', 'edit.redo', 'edit.stop']);

/** Puts a verb that changed something on its actor's stack. As in any editor, that forgets what could be redone. */
export async function pushUndoStep({sql, actor, eventId, journal}: ServerScope, verb: Verb): Promise<void> {
  const {sheetId} = journal;
  const changed = journal.changes.length > 0 || journal.continues;
  if (!actor.userId || !sheetId || !changed || MOVES_THE_STACK.has(verb.name)) return;
  await sql`
    with forgotten as (delete from undo_steps where actor_id = ${actor.userId} and sheet_id = ${sheetId} and undone)
    insert into undo_steps (actor_id, sheet_id, event_id, applied_by)
    values (${actor.userId}, ${sheetId}, ${eventId}, ${eventId})`;
}

export type UndoStep = {id: string; appliedBy: string; summary: string};

/** The caller's next step to undo (the newest done) or redo (the oldest undone). They hold a lock on the stack. */
export async function nextUndoStep(
  {sql, actor}: ServerScope,
  sheetId: string,
  direction: 'undo' | 'redo',
): Promise<UndoStep | undefined> {
  const [step] = await sql<UndoStep[]>`
    select s.id, s.applied_by as "appliedBy", e.summary
    from undo_steps s join events e on e.id = s.event_id
    where s.actor_id = ${actor.userId} and s.sheet_id = ${sheetId} and s.undone = ${direction === 'redo'}
    order by s.id ${direction === 'undo' ? sql`desc` : sql`asc`} limit 1`;
  return step;
}

export async function flipUndoStep({sql, eventId}: ServerScope, step: UndoStep): Promise<void> {
  await sql`update undo_steps set undone = not undone, applied_by = ${eventId} where id = ${step.id}`;
}

/** A step of which nothing could be taken back leaves nothing to put back either. */
export async function dropUndoStep({sql}: ServerScope, step: UndoStep): Promise<void> {
  await sql`delete from undo_steps where id = ${step.id}`;
}
