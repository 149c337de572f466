import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../core/verbs/args.ts';
import {zql} from '../schema.ts';

const OfSheet = v.object({sheetId: Id});
const RECENT = 10;

export const sourceQueries = {
  pool: defineQuery(OfSheet, ({args, ctx}) =>
    zql.sourcePools.where('id', args.sheetId).where('workspaceId', ctx.workspaceId).one(),
  ),
  gates: defineQuery(OfSheet, ({args, ctx}) =>
    zql.sources.where('sheetId', args.sheetId).where('workspaceId', ctx.workspaceId),
  ),
  searches: defineQuery(OfSheet, ({args, ctx}) =>
    zql.sourceSearches
      .where('sheetId', args.sheetId)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('createdAt', 'desc'),
  ),
  /** A source's checks and fetches, newest first. */
  fires: defineQuery(v.object({recordId: Id}), ({args, ctx}) =>
    zql.fires
      .where('recordId', args.recordId)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('createdAt', 'desc')
      .limit(RECENT),
  ),
  drafts: defineQuery(OfSheet, ({args, ctx}) =>
    zql.sourceDrafts
      .where('sheetId', args.sheetId)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('createdAt', 'desc')
      .limit(RECENT),
  ),
};
