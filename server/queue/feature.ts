import * as v from 'valibot';
import {itemDecisions} from '../../zero-schema/queue/verbs.ts';
import {Id} from '../../zero-schema/verbs/args.ts';
import {getRow} from '../../zero-schema/verbs/rows.ts';
import {parseArgs} from '../../zero-schema/verbs/verb.ts';
import type {Feature} from '../feature.ts';
import {readJson} from '../http/context.ts';
import {implement} from '../verbs/handler.ts';
import {decisionsOn} from './item-decisions.ts';
import {itemText, sweepQueue} from './item-text.ts';

const TextRequest = v.object({itemId: Id, retry: v.optional(v.boolean())});

export const queue: Feature = {
  handlers: [
    implement(itemDecisions, async (scope, {itemId}) =>
      decisionsOn(scope.sql, await getRow(scope, 'items', itemId, 'item')),
    ),
  ],
  tasks: [sweepQueue],
  routes(app) {
    app.post('/queue/text', async c => {
      const {itemId, retry} = parseArgs(TextRequest, await readJson(c));
      return c.json(await itemText(c.var.services, c.var.actor, itemId, retry));
    });
  },
};
