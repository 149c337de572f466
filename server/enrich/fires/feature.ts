import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {isStale, stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import {previewFire, startFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {getRecord, getSheet, openRecord, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {refreshTouched} from './cell-status.ts';
import {planFire} from './plan-fire.ts';
import {previewPlan} from './preview.ts';
import {queueFire} from './queue-fire.ts';
import {findReplyBody} from './receipts.ts';
import {runBulkFire, runBulkRead, runFire} from './run-fire.ts';

export const fires: Feature = {
  tasks: [runFire, runBulkFire, runBulkRead],
  derive: refreshTouched,
  handlers: [
    implement(startFire, async (scope, {recordId, after, ...aim}) => {
      const {record, sheet} = await openRecord(scope, recordId);
      const plan = await planFire(scope, sheet, record, aim);
      const chip = isStale(plan.pack, plan.state, plan.subject) ? undefined : plan.state.chips[plan.step.id];
      const joined = chip !== undefined && (isLive(chip.status) || (after !== undefined && after !== chip.fireId));
      scope.journal.summary = `${joined ? 'joined a fire of' : 'fired'} ${stepLabel(plan.step)} on ${recordName(sheet, record)}`;
      return {fireId: joined ? chip.fireId : await queueFire(scope, plan), joined};
    }),
    implement(previewFire, async (scope, {recordId, ...aim}) => {
      const record = await getRecord(scope, recordId);
      return previewPlan(scope, await planFire(scope, await getSheet(scope, record.sheetId), record, aim));
    }),
  ],
  routes(app) {
    app.get('/receipts/:fireId/replies/:position{\\d{1,4}}', async c => {
      const {fireId, position} = c.req.param();
      const {services, actor} = c.var;
      const body = await findReplyBody(services.sql, {
        workspaceId: actor.workspaceId,
        fireId,
        position: Number(position),
      });
      if (!body)
        throw new Refusal(
          'not-found',
          'There is no such reply. A page that is no evidence for anything is kept for a week.',
        );
      // Always plain text: somebody else's page must not run on Winnow's origin.
      return c.body(new Uint8Array(body), 200, {'content-type': 'text/plain; charset=utf-8'});
    });
  },
};
