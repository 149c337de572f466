import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';

const RECENT_COMMENTS = 1000;

const liveComments = (workspaceId: string) =>
  zql.comments.where('workspaceId', workspaceId).where('archivedAt', 'IS', null);

export const teamQueries = {
  comments: defineQuery(v.object({recordId: Id}), ({args, ctx}) =>
    liveComments(ctx.workspaceId).where('recordId', args.recordId).orderBy('createdAt', 'asc'),
  ),
  recentComments: defineQuery(v.object({sheetId: Id}), ({args, ctx}) =>
    liveComments(ctx.workspaceId).where('sheetId', args.sheetId).orderBy('createdAt', 'desc').limit(RECENT_COMMENTS),
  ),
  item: defineQuery(v.object({itemId: Id}), ({args, ctx}) =>
    zql.items.where('id', args.itemId).where('workspaceId', ctx.workspaceId).one(),
  ),
};
