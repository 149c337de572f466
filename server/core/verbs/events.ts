import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Change} from '../../../zero-schema/core/verbs/scope.ts';
import type {Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {jsonb, type Sql, timestamp} from '../database/sql.ts';
import {pushUndoStep} from '../history/undo-stack.ts';
import type {ServerScope} from './handler.ts';

/** Ids rise in the order in which changes were stored. */
export type StoredChange = Change & {id: number};

/** The result of an earlier call with this event id, if there was one. */
export async function earlierResult(
  {sql, actor, eventId}: ServerScope,
  verb: Verb,
  args: unknown,
): Promise<{result: unknown} | undefined> {
  // A repeat that arrives while the first call is still running waits here for it.
  await sql`select pg_advisory_xact_lock(hashtextextended(${eventId}, 0))`;
  const [event] = await sql<{result: unknown; same: boolean}[]>`
    select result,
      workspace_id = ${actor.workspaceId} and actor_id is not distinct from ${actor.userId}
        and verb = ${verb.name} and args = ${jsonb(sql, args)} as same
    from events where id = ${eventId}`;
  if (event && !event.same) throw new Refusal('conflict', 'This id has already been used for a different call.');
  return event;
}

/** Also for the later chunks of a large verb, which add to the event that it stored first. */
export async function storeChanges(sql: Sql, eventId: string, changes: readonly Change[]): Promise<void> {
  if (changes.length === 0) return;
  await sql`
    insert into changes (event_id, record_id, target, row_id, column_id, before, after)
    select ${eventId}, c->>'recordId', c->>'target', c->>'rowId', c->>'columnId', c->'before', c->'after'
    from jsonb_array_elements(${jsonb(sql, changes)}) with ordinality as listed (c, n) order by n`;
}

export async function storeEvent(scope: ServerScope, verb: Verb, args: unknown, result: unknown): Promise<void> {
  const {sql, actor, eventId, journal} = scope;
  const summary = (journal.summary ?? `used ${verb.name}`) + (actor.model ? `, as ${actor.model} proposed` : '');
  await sql`
    insert into events (id, workspace_id, sheet_id, verb, args, result, summary, actor_id, via, rule, created_at)
    values (${eventId}, ${actor.workspaceId}, ${journal.sheetId}, ${verb.name},
      ${jsonb(sql, verb.secret ? null : args)}, ${jsonb(sql, verb.secret ? null : result)},
      ${summary}, ${actor.userId}, ${actor.via}, ${actor.rule ?? null},
      ${timestamp(sql, scope.now)})`;
  await storeChanges(sql, eventId, journal.changes);
  await pushUndoStep(scope, verb);
}
