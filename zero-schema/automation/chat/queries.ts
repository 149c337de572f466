import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';

const TURNS_SHOWN = 50;

export const chatQueries = {
  /** The caller's own turns, newest first. */
  turns: defineQuery(v.object({sheetId: Id}), ({args, ctx}) =>
    zql.chatTurns
      .where('sheetId', args.sheetId)
      .where('userId', ctx.userId)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('createdAt', 'desc')
      .limit(TURNS_SHOWN)
      .related('cards', cards => cards.orderBy('position', 'asc')),
  ),
  batch: defineQuery(v.object({batchId: Id}), ({args, ctx}) =>
    zql.batches.where('id', args.batchId).where('workspaceId', ctx.workspaceId).one(),
  ),
};
