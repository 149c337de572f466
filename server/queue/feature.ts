import * as v from 'valibot';
import {getBundle, getPack} from '../../zero-schema/packs/lookups.ts';
import {bundleKeyOf} from '../../zero-schema/packs/pack.ts';
import {TakeSchema} from '../../zero-schema/queue/offer.ts';
import {explainItem, itemDecisions, queueProgress} from '../../zero-schema/queue/verbs.ts';
import {getSheet} from '../../zero-schema/sheets/lookups.ts';
import {Id} from '../../zero-schema/verbs/args.ts';
import {getRow} from '../../zero-schema/verbs/rows.ts';
import {parseArgs} from '../../zero-schema/verbs/verb.ts';
import type {Feature} from '../feature.ts';
import {readJson} from '../http/context.ts';
import {implement} from '../verbs/handler.ts';
import {decisionsOn} from './item-decisions.ts';
import {itemText, sweepQueue} from './item-text.ts';
import {trainedRanker} from './learner.ts';
import {progressOf} from './progress.ts';
import {takeItems} from './take.ts';

const TextRequest = v.object({itemId: Id, retry: v.optional(v.boolean())});

export const queue: Feature = {
  handlers: [
    implement(itemDecisions, async (scope, {itemId}) =>
      decisionsOn(scope.sql, await getRow(scope, 'items', itemId, 'item')),
    ),
    implement(explainItem, async (scope, {itemId}) => {
      const item = await getRow(scope, 'items', itemId, 'item');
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
