import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';

const OfSheet = v.object({sheetId: Id});

export const updateQueries = {
  plan: defineQuery(OfSheet, ({args, ctx}) =>
    zql.checkPlans.where('id', args.sheetId).where('workspaceId', ctx.workspaceId).one(),
  ),
  latestCheck: defineQuery(OfSheet, ({args, ctx}) =>
    zql.checks.where('sheetId', args.sheetId).where('workspaceId', ctx.workspaceId).orderBy('createdAt', 'desc').one(),
  ),
  monthLater: defineQuery(OfSheet, ({args, ctx}) =>
    zql.laterSamples.where('id', args.sheetId).where('workspaceId', ctx.workspaceId).one(),
  ),
};
