import {type Batch, endedRows, firedRows, PROBE_ROWS} from '../../../zero-schema/enrich/batches/batch.ts';
import type {Pause} from '../../../zero-schema/enrich/batches/progress.ts';
import {getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {awaitReplication, logPosition} from '../../core/database/replication.ts';
import type {Sql} from '../../core/database/sql.ts';
import {inTransaction, type Work} from '../../core/database/transaction.ts';
import {type Attempt, defineTask, enqueue, FIRES_PER_REQUEST, type Task} from '../../core/jobs/task.ts';
import {judgeProbe} from './probe.ts';
import {findBatch, settleIdleRows, startRows} from './walk.ts';
import {withdrawQueued} from './withdraw.ts';

declare module '../../core/feature.ts' {
  interface Feature {
    /** Runs in the transaction that ends a batch whose rows have all had their turn. */
    batchEnded?(work: Work, batch: Batch): Promise<void>;
  }
}

const TICK_MS = 250;
/** Live rows for each request that may be out: enough that no worker idles between ticks. */
const WINDOW_PER_WORKER = 7;
/** Few enough that somebody editing one of them hardly waits for its lock. */
const ROWS_AT_ONCE = 48;
/** A tick stops starting rows after this long, so that the counts stay fresh. */
const LONGEST_FEED_MS = 1500;
/** Counting reads every row that a batch has reached, so the next count waits this many times as long as one took. */
const REST_PER_COUNT = 10;

/** `countsAt` is when its rows are next counted. */
type Tick = {batchId: string; countsAt?: number};

const COUNTED = ['live', 'found', 'nothing', 'errors', 'skipped', 'capped', 'spent', 'waiting', 'waitingFor'] as const;
type Counts = Pick<Batch, (typeof COUNTED)[number]>;

const differ = (a: Counts, b: Counts): boolean => COUNTED.some(name => a[name] !== b[name]);

const halted = (reason: string, advice: string): Pause => ({kind: 'halted', reason, advice, fireId: null});

async function withBatch<Result>(
  {services}: Attempt,
  batchId: string,
  act: (work: Work, batch: Batch) => Promise<Result>,
): Promise<Result | undefined> {
  return inTransaction(services, async work => {
    await work.sql`select from batches where id = ${batchId} for no key update`;
    const batch = await findBatch(work, batchId);
    return batch && act(work, batch);
  });
}

/** A row that a service which was down might yet fill. */
export const isWaiting = (sql: Sql) => sql`state in ('nothing', 'errors') and tries @> '[{"cause": "outage"}]'`;

/** Brings a locked batch's counts up to date with its rows. */
export async function recount(work: Work, batch: Batch): Promise<Batch> {
  const {sql, tx} = work;
  await settleIdleRows(work, batch);
  const [counts] = await sql<Counts[]>`
    select count(*) filter (where state = 'live')::int as live, count(*) filter (where state = 'found')::int as found,
      count(*) filter (where state = 'nothing')::int as nothing, count(*) filter (where state = 'errors')::int as errors,
      count(*) filter (where state = 'skipped')::int + (
        select coalesce(sum(cardinality(record_ids)), 0)::int from batch_backlog where batch_id = ${batch.id} and skipped
      ) as skipped,
      count(*) filter (where capped)::int as capped,
      count(*) filter (where ${isWaiting(sql)})::int as waiting,
      min(jsonb_path_query_first(tries, '$[*] ? (@.cause == "outage").stepId') #>> '{}') filter (where ${isWaiting(sql)}) as "waitingFor",
      (select coalesce(sum(credits), 0) from ledger where batch_id = ${batch.id} and state <> 'reserved') as spent
    from batch_rows where batch_id = ${batch.id}`;
  const counted = {...batch, ...counts};
  if (differ(batch, counted)) await tx.mutate.batches.update({id: batch.id, ...counts});
  return counted;
}

/** Between counts, only the rows in the window are followed. */
async function recountLive(work: Work, batch: Batch): Promise<Batch> {
  await settleIdleRows(work, batch);
  const [{live}] = await work.sql<[{live: number}]>`
    select count(*)::int as live from batch_rows where batch_id = ${batch.id} and state = 'live'`;
  if (live === 0) return recount(work, batch);
  if (live !== batch.live) await work.tx.mutate.batches.update({id: batch.id, live});
  return {...batch, live};
}

/** Pauses or cancels a locked batch. */
export async function stopBatch(work: Work, batch: Batch, pause: Pause | null): Promise<void> {
  const stopped = pause
    ? ({status: 'paused', pause} as const)
    : ({status: 'cancelled', pause, finishedAt: Date.now()} as const);
  await work.tx.mutate.batches.update({id: batch.id, ...stopped});
  await withdrawQueued(work, batch);
  await recount(work, {...batch, ...stopped});
}

/** How many more rows may start, or null when there is nothing more to watch. */
async function review(work: Work, batch: Batch): Promise<number | null> {
  const {tx, services} = work;
  const {id, live} = batch;
  if (batch.status !== 'running') return live > 0 ? 0 : null;
  if (endedRows(batch) === batch.total) {
    await work.sql`
      update batches set status = case when was_cancelled then 'cancelled' else 'done' end, probing = false,
        finished_at = now()
      where id = ${id}`;
    for (const feature of services.features) await feature.batchEnded?.(work, batch);
    return null;
  }
  const {archivedAt} = await getSheet({tx, actor: batch}, batch.sheetId);
  const archived = archivedAt !== null && halted('The sheet was archived.', 'Restore it, then resume.');
  const verdict = archived || (batch.probing ? await judgeProbe(work, batch) : 'sound');
  if (verdict === 'undecided') return PROBE_ROWS - firedRows(batch) - live;
  if (verdict !== 'sound') {
    await stopBatch(work, batch, verdict);
    return 0;
  }
  if (batch.probing) await tx.mutate.batches.update({id, probing: false});
  // Batches share the workers equally, with a share left free for the next to start.
  const running = await work.sql`select from batches where status = 'running' and record_id is null`;
  const share = Math.min(WINDOW_PER_WORKER, FIRES_PER_REQUEST / (running.length + 1));
  return Math.ceil(services.settings.WINNOW_CONCURRENCY * share) - live;
}

async function tick({batchId, countsAt = 0}: Tick, attempt: Attempt): Promise<void> {
  const {sql} = attempt.services;
  const written = await logPosition(sql);
  const reviewed = await withBatch(attempt, batchId, async (work, before) => {
    const began = Date.now();
    const isDue = began >= countsAt || before.probing;
    const batch = await (isDue ? recount : recountLive)(work, before);
    const nextCount = isDue ? began + (Date.now() - began) * REST_PER_COUNT : countsAt;
    return {room: await review(work, batch), hasMoved: differ(before, batch), nextCount};
  });
  if (!reviewed || reviewed.room === null) return;
  const {room, hasMoved, nextCount} = reviewed;
  // While browsers are behind, more results would only delay everybody's edits.
  if (room > 0 && hasMoved) await awaitReplication(sql, written);
  const until = Date.now() + LONGEST_FEED_MS;
  for (let left = room; left > 0 && Date.now() < until; ) {
    const fired = await withBatch(attempt, batchId, async (work, batch) =>
      batch.status === 'running' ? startRows(work, batch, Math.min(left, ROWS_AT_ONCE)) : null,
    );
    if (typeof fired !== 'number') break;
    left -= fired;
  }
  await wakeBatch(sql, batchId, Date.now() + TICK_MS, nextCount);
}

/** The one writer of a running batch's row: it counts, judges the first rows, and keeps a window of rows queued. */
export const driveBatch: Task<Tick> = defineTask({
  name: 'drive-batch',
  attempts: 4,
  insists: true,
  async run(due, attempt) {
    const {batchId} = due;
    try {
      await tick(due, attempt);
    } catch (error) {
      if (!attempt.isLast) throw error;
      attempt.services.log.error({err: error, batchId}, 'a batch could not go on');
      const pause = halted('Winnow could not go on with this batch.', 'Resume it. The worker’s log has the cause.');
      await withBatch(attempt, batchId, async (work, batch) => {
        if (batch.status === 'running') await stopBatch(work, batch, pause);
      });
    }
  },
});

/** Two ticks at once would each fill the window, so a batch's ticks share a queue. */
export const wakeBatch = (sql: Sql, batchId: string, runAt?: number, countsAt?: number): Promise<void> =>
  enqueue(sql, driveBatch, {batchId, countsAt}, {runAt, key: `batch:${batchId}`, queue: `batch:${batchId}`});
