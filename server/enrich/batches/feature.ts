import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {planBatch, readBatch, readMonthlySpend, setMonthlyCap} from '../../../zero-schema/enrich/batches/verbs.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {mapPipelined, oncePerWork} from '../fires/shared-transactions.ts';
import {monthlySpend} from '../requests/ledger.ts';
import {spendingHandler} from '../requests/spending.ts';
import {batchControls} from './controls.ts';
import {driveBatch} from './drive.ts';
import {drawPlan} from './plan.ts';
import {endSingleFire} from './single-fire.ts';
import {continueRows, findBatch} from './walk.ts';
import {withdrawFires} from './withdraw.ts';

const batchOf = oncePerWork((id: string) => id, findBatch);

export const batches: Feature = {
  tasks: [driveBatch],
  handlers: [
    ...batchControls,
    spendingHandler,
    implement(planBatch, async (scope, aim) => (await drawPlan(scope, aim)).plan),
    implement(readBatch, (scope, {batchId}) => getRow(scope, 'batches', batchId, 'batch')),
    implement(readMonthlySpend, ({sql, actor}) => monthlySpend(sql, actor.workspaceId)),
    implement(setMonthlyCap, async ({sql, actor, journal}, {credits}) => {
      await sql`update workspaces set monthly_cap = ${credits} where id = ${actor.workspaceId}`;
      journal.summary = credits === null ? 'lifted the monthly cap' : `set the monthly cap to ${credits} credits`;
    }),
  ],
  fireHooks: {
    // Catches a fire that was queued just as its batch stopped. Put back, its job finds nothing left to do.
    async postpone(work, {fire}) {
      const batch = fire.batchId ? await batchOf(work, fire.batchId) : undefined;
      if (!batch || batch.status === 'running') return undefined;
      await withdrawFires(work, batch, [fire]);
      return 1;
    },
    async allFinished(work, jobs) {
      for (const [batchId, own] of Map.groupBy(jobs, ({fire}) => fire.batchId)) {
        const batch = batchId ? await batchOf(work, batchId) : undefined;
        await (batch ? continueRows(work, batch, own) : mapPipelined(own, ({fire}) => endSingleFire(work.sql, fire)));
      }
    },
  },
};
