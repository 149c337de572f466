import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {notify} from '../../core/accounts/notices.ts';
import {awaitReplication} from '../../core/database/replication.ts';
import type {Sql} from '../../core/database/sql.ts';
import {inTransaction, type Work} from '../../core/database/transaction.ts';
import {defineTask} from '../../core/jobs/task.ts';
import {scopeFor} from '../../core/verbs/dispatch.ts';
import {storeChanges} from '../../core/verbs/events.ts';
import {deriveFromWrites} from '../../core/verbs/handler.ts';
import type {OfSheet} from './long-write-kind.ts';
import {chunksOf, lockLongWrites, storeChunk} from './long-write-rows.ts';

type Stored = {
  id: string;
  kind: string;
  label: string;
  actor: Actor;
  args: OfSheet;
  askedAt: number;
  done: number;
  total: number | null;
  skipped: number;
};

async function firstInLine(sql: Sql, sheetId: string): Promise<Stored | undefined> {
  await lockLongWrites(sql, sheetId);
  const [write] = await sql<Stored[]>`
    select id, kind, label, actor, args, done, total, skipped,
      round(extract(epoch from asked_at) * 1000)::float8 as "askedAt"
    from long_writes where sheet_id = ${sheetId} order by turn limit 1`;
  return write;
}

async function end(sql: Sql, {id, actor, args}: Stored, text?: string): Promise<void> {
  if ((await sql`delete from long_writes where id = ${id}`).count === 0) return;
  await sql`delete from undo_steps where applied_by = ${id} and not exists (select from changes where event_id = ${id})`;
  if (text && actor.userId) await notify(sql, {...actor, userId: actor.userId, text, link: `/sheets/${args.sheetId}`});
}

/** Plans a write whose turn has come, or writes its next chunk. */
async function advance(work: Work, write: Stored): Promise<void> {
  const {sql, services} = work;
  const {id, args, done} = write;
  const kind = services.features.flatMap(feature => feature.longWrites ?? []).find(({name}) => name === write.kind);
  if (!kind) throw new Error(`No feature lists the long write ${write.kind}.`);
  const {newId} = scopeFor(work, write.actor, `${id}.at${done}`);
  const scope = {...scopeFor(work, write.actor, id), now: write.askedAt, newId};
  scope.journal.sheetId = args.sheetId;

  if (write.total === null) {
    let start = 0;
    for await (const chunk of chunksOf((await kind.plan?.(scope, args)) ?? [], kind.chunkSize)) {
      await storeChunk(sql, id, start, chunk);
      start += chunk.length;
    }
    await sql`
      update long_writes set total = coalesce((
        select start + jsonb_array_length(steps) from long_write_chunks where write_id = ${id} order by start desc limit 1), 0)
      where id = ${id}`;
    return;
  }
  const [chunk] = await sql<{steps: unknown[]}[]>`
    delete from long_write_chunks where write_id = ${id} and start = ${done} returning steps`;
  const steps = chunk?.steps ?? [];
  const skipped = write.skipped + ((chunk && (await kind.write(scope, steps, args))) ?? 0);
  await deriveFromWrites(scope);
  await storeChanges(sql, id, scope.journal.changes);
  if (chunk && done + steps.length < write.total) {
    await sql`update long_writes set done = ${done + steps.length}, skipped = ${skipped} where id = ${id}`;
    return;
  }
  const leftAlone = `${write.label} has ended. It skipped ${counted(skipped, 'change')}, to keep what somebody else did meanwhile.`;
  await end(sql, write, skipped > 0 ? leftAlone : undefined);
}

function failure({label, done}: Stored, error: unknown): string {
  const cause = error instanceof Refusal ? error.message : "The server's log has the cause.";
  return done === 0
    ? `${label} could not begin, and nothing was changed. ${cause}`
    : `${label} stopped part of the way. ${cause} Undo takes back what it wrote.`;
}

export const runLongWrites = defineTask<OfSheet>({
  name: 'long-writes',
  attempts: 4,
  insists: true,
  async run({sheetId}, {services, signal, isLast}) {
    for (;;) {
      signal.throwIfAborted();
      const turn: {write?: Stored} = {};
      try {
        await inTransaction(services, async work => {
          turn.write = await firstInLine(work.sql, sheetId);
          if (turn.write) await advance(work, turn.write);
        });
      } catch (error) {
        const {write} = turn;
        if (!write || !(error instanceof Refusal || isLast)) throw error;
        services.log.error({err: error, sheetId, kind: write.kind}, 'a long write failed');
        await services.sql.begin(sql => end(sql, write, failure(write, error)));
      }
      if (!turn.write) return;
      await awaitReplication(services.sql);
    }
  },
});
