import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {planWords} from '../../../zero-schema/enrich/batches/batch.ts';
import {TRIAL_ROWS} from '../../../zero-schema/enrich/fill/offer.ts';
import {listOffers, planFill, readTrial, startFill, tryFill} from '../../../zero-schema/enrich/fill/verbs.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Feature} from '../../core/feature.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {implement} from '../../core/verbs/handler.ts';
import {refuseUnseen} from '../../core/verbs/seen.ts';
import {launchBatch} from '../batches/launch.ts';
import type {DrawnPlan} from '../batches/plan.ts';
import {drawPlan} from '../batches/plan.ts';
import {bindChoices} from './bind-choices.ts';
import {describeOffers} from './offers.ts';
import {bundleHandlers} from './saved-bundles.ts';
import {describeTrial, spreadOfRows, variedRows} from './trial.ts';

type FillAim = {sheetId: string; packKeys: string[]; asksModel: boolean};

/** Paid connectors stay out of a fill, but for a model that was asked for. */
async function planFor(scope: ServerScope, aim: FillAim, filter: Filter = []): Promise<DrawnPlan> {
  return drawPlan(scope, {...aim, filter, again: false, cap: 0});
}

/** A large sheet is read whole only if hardly any of its rows need filling. */
async function planTrial(scope: ServerScope, aim: FillAim): Promise<DrawnPlan> {
  const ids = await spreadOfRows(scope.sql, aim.sheetId);
  const drawn = ids && (await planFor(scope, aim, [{kind: 'records', ids}]));
  return drawn && drawn.plan.rows >= TRIAL_ROWS ? drawn : planFor(scope, aim);
}

export const fill: Feature = {
  handlers: [
    ...bundleHandlers,
    implement(listOffers, (scope, {sheetId}) => describeOffers(scope, sheetId)),
    implement(readTrial, (scope, {batchId}) => describeTrial(scope, batchId)),
    implement(planFill, async (scope, aim) => (await planFor(scope, aim)).plan),
    implement(tryFill, async (scope, {sheetId, choices, asksModel}) => {
      const sheet = await openSheet(scope, sheetId);
      await bindChoices(scope, sheetId, choices);
      const drawn = await planTrial(scope, {sheetId, packKeys: choices.map(({packKey}) => packKey), asksModel});
      const recordIds = await variedRows(scope.sql, sheet, drawn.recordIds);
      const modelSteps = drawn.plan.orders.flatMap(({steps}) => steps).reduce((sum, {credits}) => sum + credits, 0);
      return launchBatch(scope, sheetId, {...drawn, recordIds}, {cap: modelSteps * recordIds.length, isTrial: true});
    }),
    implement(startFill, async (scope, {acceptAbove, seen, ...aim}) => {
      await openSheet(scope, aim.sheetId);
      const drawn = await planFor(scope, aim);
      const {locked, rows, mostCredits} = drawn.plan;
      if (locked)
        throw new Refusal(
          'locked',
          `Try these columns on ${TRIAL_ROWS} rows first. A trial that finds something unlocks the rest.`,
        );
      if (mostCredits > 0 && !seen)
        throw new Refusal('invalid', 'Asking a model can cost credits, so give the `seen` of fill.plan.');
      refuseUnseen(seen, drawn.plan.seen, `fill ${planWords(rows, mostCredits)}`);
      return launchBatch(scope, aim.sheetId, drawn, {cap: mostCredits, acceptAbove});
    }),
  ],
};
