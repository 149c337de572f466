import {hash} from 'node:crypto';
import {setTimeout as sleep} from 'node:timers/promises';
import type {OutboundRequest, Reply} from '../../../connectors/connector.ts';
import type {Reuse} from '../../../connectors/http/converse.ts';
import {createSlots} from '../../../connectors/http/slots.ts';
import type {Fire} from '../../../zero-schema/schema.ts';
import {jsonb, type Sql, timestamp} from '../../core/database/sql.ts';
import type {Caller} from '../requests/send.ts';
import {keepSnapshot, knowSnapshot} from './snapshots.ts';

const SHARED_MS = 1_800_000;
/** Fires made this close together are one gesture, such as F on a row of eight packs. */
const GESTURE_MS = 5000;
const POLL_MS = 60;

/** The oldest read that will do, and the oldest failure. A failure must not outlast its cause. */
export type Freshness = {since: number; failedSince: number};

export const anyRecent = (): Freshness => ({since: Date.now() - SHARED_MS, failedSince: Date.now()});

/** For one record's fires. A second fire of a step, or a retry, wants a new read. */
export async function freshnessFor(sql: Sql, fires: readonly Fire[]): Promise<Freshness> {
  const [fire] = fires;
  if (!fire || fires.some(({attempts}) => attempts > 0)) return {since: Date.now(), failedSince: Date.now()};
  const steps = fires.map(({packKey, stepId}) => `${packKey} ${stepId}`);
  const [earlier] = await sql<{at: number | null; rowBegan: number | null}[]>`
    select (extract(epoch from max(finished_at) filter (
        where pack_key || ' ' || step_id = any(${steps}::text[]) and status <> 'cancelled')) * 1000)::float8 as at,
      (extract(epoch from min(created_at) filter (where batch_id = ${fire.batchId})) * 1000)::float8 as "rowBegan"
    from fires where record_id = ${fire.recordId}`;
  // A batch's connectors take turns on a row, and are one gesture too.
  const began = Math.min(fire.createdAt, earlier?.rowBegan ?? Infinity);
  const since = Math.max(anyRecent().since, earlier?.at ? Math.max(earlier.at, began - GESTURE_MS) : 0);
  return {since, failedSince: began};
}

const requestKey = ({url, headers, draw}: OutboundRequest): unknown[] => [url, headers, draw];

/** The fires of one visit are handed the same replies, with no trip to the database. */
export function onceAVisit(reuse: Reuse): Reuse {
  const replies = new Map<string, Promise<Reply>>();
  // Sent together, they would wait for the site's pace while holding slots that other rows need.
  const oneAtATime = createSlots(1);
  return (request, send) => {
    const key = JSON.stringify(requestKey(request));
    const reply = replies.get(key) ?? oneAtATime(() => reuse(request, send));
    replies.set(key, reply);
    return reply;
  };
}

type Read = {reply: Reply; id: string | null; body: Buffer | null};

/** Whoever first wants a page reads it, and the others, in any worker, wait for that read. */
export function sharedReads({services: {sql}, signal}: Caller, workspaceId: string, fresh: Freshness): Reuse {
  async function readForAll(key: string, send: () => Promise<Reply>): Promise<Reply> {
    let isStored = false;
    try {
      const reply = await send();
      if (signal?.aborted) return reply;
      const snapshotId = reply.ok ? await keepSnapshot(sql, workspaceId, reply.body) : null;
      await sql`
        update shared_reads set read_at = clock_timestamp(), lasting = ${reply.ok && reply.status < 400},
          reply = ${jsonb(sql, {...reply, body: undefined})}, snapshot_id = ${snapshotId}
        where key = ${key}`;
      isStored = true;
      return reply;
    } finally {
      if (!isStored) await sql`delete from shared_reads where key = ${key} and read_at is null`;
    }
  }

  return async (request, send) => {
    const key = hash('sha256', JSON.stringify([workspaceId, ...requestKey(request)]));
    const usable = sql`
      shared_reads.read_at >= ${timestamp(sql, fresh.since)}
      and (shared_reads.lasting or shared_reads.read_at >= ${timestamp(sql, fresh.failedSince)})`;
    for (;;) {
      const [read] = await sql<Read[]>`
        select reply, s.id, s.body from shared_reads left join snapshots s on s.id = snapshot_id
        where key = ${key} and ${usable}`;
      if (read?.reply.ok === false) return read.reply;
      if (read?.id && read.body) {
        knowSnapshot(workspaceId, read.body, read.id);
        return {...read.reply, body: read.body};
      }
      const claimed = await sql`
        insert into shared_reads (key) values (${key})
        on conflict (key) do update set claimed_at = clock_timestamp(), read_at = null, reply = null, snapshot_id = null
        where case when shared_reads.read_at is null then shared_reads.claimed_at < now() - interval '45 seconds'
          else not (${usable}) or ${read !== undefined} end`;
      if (claimed.count > 0) return readForAll(key, send);
      await sleep(POLL_MS, undefined, {signal});
    }
  };
}
