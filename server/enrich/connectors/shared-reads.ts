import {createHash} from 'node:crypto';
import {setTimeout as sleep} from 'node:timers/promises';
import type {OutboundRequest, Reply} from '../../../connectors/connector.ts';
import type {Reuse} from '../../../connectors/http/converse.ts';
import type {Fire} from '../../../zero-schema/schema.ts';
import {isPlatform} from '../../../zero-schema/sheets/targets/want.ts';
import {jsonb, type Sql, timestamp} from '../../core/database/sql.ts';
import {type Attempt, defineTask} from '../../core/jobs/task.ts';

const KEPT_MS = 300_000;
/** Fires made this close together are one gesture, such as F on a row of eight packs. */
const GESTURE_MS = 5000;
const POLL_MS = 60;

/** The oldest read that a fire may use. A second fire of a step, or a retry, wants a new one. */
async function oldestUsable(sql: Sql, fire: Fire): Promise<number> {
  if (fire.attempts > 0) return Date.now();
  const [earlier] = await sql<{at: number | null}[]>`
    select (extract(epoch from max(finished_at)) * 1000)::float8 as at from fires
    where record_id = ${fire.recordId} and pack_key = ${fire.packKey} and step_id = ${fire.stepId}
      and status <> 'cancelled'`;
  return Math.max(Date.now() - KEPT_MS, earlier?.at ? Math.max(earlier.at, fire.createdAt - GESTURE_MS) : 0);
}

const isShared = (fire: Fire, request: OutboundRequest): boolean =>
  request.purpose.startsWith('homepage') || isPlatform(fire.input.want);

/** Whoever first wants a page reads it, and the others, in any worker, wait for that read. */
export function sharedReads(fire: Fire, {services: {sql}, signal}: Attempt): Reuse {
  async function readForAll(key: string, send: () => Promise<Reply>): Promise<Reply> {
    let isStored = false;
    try {
      const reply = await send();
      if (signal.aborted) return reply;
      const lasting = reply.ok && reply.status < 400;
      await sql`
        update shared_reads set read_at = clock_timestamp(), lasting = ${lasting},
          reply = ${jsonb(sql, {...reply, body: undefined})}, body = ${reply.ok ? Buffer.from(reply.body) : null}
        where key = ${key}`;
      isStored = true;
      return reply;
    } finally {
      if (!isStored) await sql`delete from shared_reads where key = ${key} and read_at is null`;
    }
  }

  return async (request, send) => {
    if (!isShared(fire, request)) return send();
    const key = createHash('sha256')
      .update(JSON.stringify([fire.workspaceId, request.url, request.headers]))
      .digest('hex');
    // A failure is passed on only to fires that were already waiting, so it cannot outlast its cause.
    const usable = sql`
      shared_reads.read_at >= ${timestamp(sql, await oldestUsable(sql, fire))}
      and (shared_reads.lasting or shared_reads.read_at >= ${timestamp(sql, fire.createdAt)})`;
    for (;;) {
      const claimed = await sql`
        insert into shared_reads (key) values (${key})
        on conflict (key) do update set claimed_at = clock_timestamp(), read_at = null, reply = null, body = null
        where case when shared_reads.read_at is null then shared_reads.claimed_at < now() - interval '45 seconds'
          else not (${usable}) end`;
      if (claimed.count > 0) return readForAll(key, send);
      const [read] = await sql<{reply: Reply; body: Buffer}[]>`
        select reply, body from shared_reads where key = ${key} and ${usable}`;
      if (read) return read.reply.ok ? {...read.reply, body: read.body} : read.reply;
      await sleep(POLL_MS, undefined, {signal});
    }
  };
}

export const forgetReads = defineTask({
  name: 'forget_reads',
  schedule: '*/5 * * * *',
  async run(_: unknown, {services: {sql}}) {
    await sql`delete from shared_reads where claimed_at < ${timestamp(sql, Date.now() - KEPT_MS)}`;
  },
});
