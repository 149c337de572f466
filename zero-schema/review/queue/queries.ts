import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';
import {ItemIds} from './offer.ts';

const RECENT_DECISIONS = 30;

export const queueQueries = {
  /** The head of somebody's queue. */
  items: defineQuery(v.object({itemIds: ItemIds}), ({args, ctx}) =>
    zql.items.where('id', 'IN', args.itemIds).where('workspaceId', ctx.workspaceId).related('triage').related('copies'),
  ),
  myDecisions: defineQuery(v.object({sheetId: Id}), ({args, ctx}) =>
    zql.triage
      .where('sheetId', args.sheetId)
      .where('decidedBy', ctx.userId)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('decidedAt', 'desc')
      .orderBy('id', 'desc')
      .limit(RECENT_DECISIONS),
  ),
};
