import {timestamp} from '../../core/database/sql.ts';
import type {Work} from '../../core/database/transaction.ts';
import {refreshStates} from '../fires/cell-status.ts';
import type {FireHooks, FireJob} from '../fires/hooks.ts';
import {accessFor} from '../fires/load-job.ts';
import {askTurn, type Lane, laneOf} from '../requests/turns.ts';

/** A click that must wait longer than this counts down on its chip. */
const NOTICEABLE_MS = 3000;

async function findLane(work: Work, job: FireJob): Promise<Lane | undefined> {
  return laneOf(job.fire.connector, await accessFor(work, job), job.fire.input);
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
};
