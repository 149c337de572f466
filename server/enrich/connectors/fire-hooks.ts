import {setTimeout as sleep} from 'node:timers/promises';
import {timestamp} from '../../core/database/sql.ts';
import type {Work} from '../../core/database/transaction.ts';
import type {Attempt} from '../../core/jobs/task.ts';
import {refreshStates} from '../fires/cell-status.ts';
import type {FireHooks, FireJob} from '../fires/hooks.ts';
import {accessFor} from '../fires/load-job.ts';
import {bookTurn} from './pace.ts';
import {sharedReads} from './shared-reads.ts';
import {askTurn, type Lane, laneOf, pauseLane} from './turns.ts';

/** A click that must wait longer than this counts down on its chip. */
const NOTICEABLE_MS = 3000;

async function findLane(work: Work, job: FireJob): Promise<Lane | undefined> {
  return laneOf(job.fire.connector, await accessFor(work, job), job.fire.input);
}

/** Spaces the requests themselves, including a fire's second and third. */
export async function awaitTurn(lane: Lane | undefined, {services, signal}: Attempt): Promise<void> {
  const waitMs = lane?.paceMs ? await bookTurn(services.sql, lane.key, lane.paceMs) : 0;
  if (waitMs >= 1) await sleep(waitMs, undefined, {signal});
}

export const fireHooks: FireHooks = {
  async postpone(work, job) {
    const {fire, pack} = job;
    const lane = await findLane(work, job);
    const isClick = fire.batchId === null;
    const waitMs = lane ? await askTurn(work.sql, lane, isClick) : 0;
    if (isClick && waitMs > NOTICEABLE_MS) {
      await work.sql`update fires set retry_at = ${timestamp(work.sql, Date.now() + waitMs)} where id = ${fire.id}`;
      await refreshStates(work.sql, pack, [fire.recordId]);
    }
    return waitMs || undefined;
  },

  async throttled(work, job, seconds) {
    const lane = await findLane(work, job);
    if (lane) await pauseLane(work.sql, lane, seconds);
  },

  transport({fire}, attempt, access) {
    const lane = laneOf(fire.connector, access, fire.input);
    return {reuse: sharedReads(fire, attempt), beforeSend: () => awaitTurn(lane, attempt)};
  },
};
