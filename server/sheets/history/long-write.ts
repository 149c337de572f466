import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {jsonb, type Sql, timestamp} from '../../core/database/sql.ts';
import {enqueue, PRIORITY} from '../../core/jobs/task.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import type {LongWrite, OfSheet, Steps} from './long-write-kind.ts';
import {chunksOf, lockLongWrites, storeChunk} from './long-write-rows.ts';
import {runLongWrites} from './run-long-writes.ts';

export type Started = {
  /** The number of steps, as planned now. */
  total: number;
  /** How many were written in the verb's own transaction. */
  written: number;
  /** False when a job has more to write. */
  finished: boolean;
};

type Start<Step> = {
  /** Those that the caller has worked out, in place of a first plan. */
  steps?: Steps<Step>;
  /** The place of a write that has just been stopped. */
  turn?: string;
};

/**
 * Writes the first chunk in the verb's transaction and leaves the rest to a job, all under the verb's event, so one
 * undo takes back the whole. Behind another long write of the sheet it waits, and is planned afresh when its turn comes.
 * Call it before locking anything.
 */
export async function startLongWrite<Args extends OfSheet, Step>(
  scope: ServerScope,
  kind: LongWrite<Args, Step>,
  args: Args,
  {steps, turn}: Start<Step> = {},
): Promise<Started> {
  const {sql, actor, eventId, journal} = scope;
  const {sheetId} = args;
  await lockLongWrites(sql, sheetId);
  const ahead =
    await sql`select from long_writes where sheet_id = ${sheetId} ${turn ? sql`and turn < ${turn}` : sql``}`;
  const waits = ahead.length > 0;
  let first: Step[] = [];
  let total = 0;
  for await (const chunk of chunksOf(steps ?? (await kind.plan?.(scope, args)) ?? [], kind.chunkSize)) {
    if (!waits && total === 0) first = chunk;
    else if (!waits || !kind.plan) await storeChunk(sql, eventId, total, chunk);
    total += chunk.length;
  }
  const written = first.length;
  if (written > 0) await kind.write(scope, first, args);
  if (!waits && written === total) return {total, written, finished: true};

  await sql`
    insert into long_writes (id, workspace_id, sheet_id, turn, kind, label, actor_id, can_stop, done, total, actor, args, asked_at)
    values (${eventId}, ${actor.workspaceId}, ${sheetId}, ${turn ?? sql`default`}, ${kind.name}, ${kind.label(args)},
      ${actor.userId}, ${kind.canStop?.(args) ?? true}, ${written}, ${waits ? null : total}, ${jsonb(sql, actor)},
      ${jsonb(sql, args)}, ${timestamp(sql, scope.now)})`;
  await enqueue(sql, runLongWrites, {sheetId}, {priority: PRIORITY.click});
  journal.continues = true;
  return {total, written, finished: false};
}

/** For whatever must not see a sheet half-way through a change, such as an export. */
export async function refuseDuringLongWrite(sql: Sql, sheetId: string): Promise<void> {
  const [write] = await sql<{label: string}[]>`
    select label from long_writes where sheet_id = ${sheetId} order by turn limit 1`;
  if (write) throw new Refusal('locked', `${write.label} is still under way. Try again when it has ended.`);
}
