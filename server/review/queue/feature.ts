import * as v from 'valibot';
import {Id} from '../../../zero-schema/core/verbs/args.ts';
import {parseArgs} from '../../../zero-schema/core/verbs/verb.ts';
import {TakeSchema} from '../../../zero-schema/review/queue/offer.ts';
import {explainItem, itemDecisions, queueProgress} from '../../../zero-schema/review/queue/verbs.ts';
import {getFinding} from '../../../zero-schema/review/triage/open.ts';
import {getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {getBundle, getPack} from '../../../zero-schema/sheets/targets/lookups.ts';
import {bundleKeyOf} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Feature} from '../../core/feature.ts';
import {readJson} from '../../core/http/context.ts';
import {implement} from '../../core/verbs/handler.ts';
import {decisionsOn} from './item-decisions.ts';
import {itemText, sweepQueue} from './item-text.ts';
import {itemsTable} from './items-table.ts';
import {trainedRanker} from './learner.ts';
import {progressOf} from './progress.ts';
import {takeItems} from './take.ts';

const TextRequest = v.object({itemId: Id, retry: v.optional(v.boolean())});

export const queue: Feature = {
  exportTable: (services, plan) =>
    plan.request.itemsOf ? itemsTable(services, plan, plan.request.itemsOf) : undefined,
  handlers: [
    implement(itemDecisions, async (scope, {itemId}) => decisionsOn(scope.sql, await getFinding(scope, itemId))),
    implement(explainItem, async (scope, {itemId}) => {
      const item = await getFinding(scope, itemId);
      const bundle = await getBundle(scope, bundleKeyOf(await getPack(scope, item.packKey)));
      const ranker = await trainedRanker(scope.sql, await getSheet(scope, item.sheetId), bundle, [item.id]);
      return ranker?.explain(item.id).summary ?? null;
    }),
    implement(queueProgress, async (scope, {sheetId, bundleKey}) =>
      progressOf(scope.sql, await getSheet(scope, sheetId), await getBundle(scope, bundleKey)),
    ),
  ],
  tasks: [sweepQueue],
  // Neither is a verb: leases and cached text are no part of a sheet's history, and fetching must hold no transaction.
  routes(app) {
    app.post('/queue/take', async c =>
      c.json(await takeItems(c.var.services, c.var.actor, parseArgs(TakeSchema, await readJson(c)))),
    );
    app.post('/queue/text', async c => {
      const {itemId, retry} = parseArgs(TextRequest, await readJson(c));
      return c.json(await itemText(c.var.services, c.var.actor, itemId, retry));
    });
  },
};
