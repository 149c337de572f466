import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {jsonb, type Sql, timestamp} from '../../core/database/sql.ts';
import {enqueue, PRIORITY} from '../../core/jobs/task.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import type {LongWrite, OfSheet} from './long-write-kind.ts';
import {lockLongWrites, storeChunks} from './long-write-rows.ts';
import {runLongWrites} from './run-long-writes.ts';

export type Started<Step> = {
  /** All of them, as planned now. */
  steps: Step[];
  /** How many were written in the verb's own transaction. */
  written: number;
  /** False when a job has more to write. */
  finished: boolean;
};

/**
 * Writes the first chunk in the verb's transaction and leaves the rest to a job, all under the verb's event, so one
 * undo takes back the whole. Behind another long write of the sheet it waits, and is planned afresh when its turn comes.
 * Call it before locking anything. `turn` gives it the place of a write that has just been stopped.
 */
export async function startLongWrite<Args extends OfSheet, Step>(
  scope: ServerScope,
  kind: LongWrite<Args, Step>,
  args: Args,
  turn?: string,
): Promise<Started<Step>> {
  const {sql, actor, eventId, journal} = scope;
  const {sheetId} = args;
  await lockLongWrites(sql, sheetId);
  const ahead =
    await sql`select from long_writes where sheet_id = ${sheetId} ${turn ? sql`and turn < ${turn}` : sql``}`;
  const waits = ahead.length > 0;
  const steps = await kind.plan(scope, args);
  const written = waits ? 0 : Math.min(steps.length, kind.chunkSize);
  if (written > 0) await kind.write(scope, steps.slice(0, written), args);
  if (!waits && written === steps.length) return {steps, written, finished: true};

  await sql`
    insert into long_writes (id, workspace_id, sheet_id, turn, kind, label, actor_id, can_stop, done, total, actor, args, asked_at)
    values (${eventId}, ${actor.workspaceId}, ${sheetId}, ${turn ?? sql`default`}, ${kind.name}, ${kind.label(args)},
      ${actor.userId}, ${kind.canStop?.(args) ?? true}, ${written}, ${waits ? null : steps.length}, ${jsonb(sql, actor)},
      ${jsonb(sql, args)}, ${timestamp(sql, scope.now)})`;
  if (!waits) await storeChunks(sql, eventId, steps, written, kind.chunkSize);
  await enqueue(sql, runLongWrites, {sheetId}, {priority: PRIORITY.click});
  journal.continues = true;
  return {steps, written, finished: false};
}

/** For whatever must not see a sheet half-way through a change, such as an export. */
export async function refuseDuringLongWrite(sql: Sql, sheetId: string): Promise<void> {
  const [write] = await sql<{label: string}[]>`
    select label from long_writes where sheet_id = ${sheetId} order by turn limit 1`;
  if (write) throw new Refusal('locked', `${write.label} is still under way. Try again when it has ended.`);
}
