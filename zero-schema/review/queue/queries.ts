import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';
import {ItemIds} from './offer.ts';

const RECENT_DECISIONS = 30;

export const queueQueries = {
  /** The head of somebody's queue. */
  items: defineQuery(v.object({itemIds: ItemIds}), ({args, ctx}) =>
    zql.findings
      .where('id', 'IN', args.itemIds)
      .where('workspaceId', ctx.workspaceId)
      .related('item')
      .related('items', items => items.where('copyOf', 'IS NOT', null)),
  ),
  myDecisions: defineQuery(v.object({sheetId: Id}), ({args, ctx}) =>
    zql.findings
      .where('sheetId', args.sheetId)
      .where('decidedBy', ctx.userId)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('decidedAt', 'desc')
      .orderBy('id', 'desc')
      .limit(RECENT_DECISIONS),
  ),
};
