import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';
import {MOST_ON_SCREEN} from './board.ts';

const OfSheet = v.object({sheetId: Id});

export const updateQueries = {
  plan: defineQuery(OfSheet, ({args, ctx}) =>
    zql.checkPlans.where('id', args.sheetId).where('workspaceId', ctx.workspaceId).one(),
  ),
  latestCheck: defineQuery(OfSheet, ({args, ctx}) =>
    zql.checks.where('sheetId', args.sheetId).where('workspaceId', ctx.workspaceId).orderBy('createdAt', 'desc').one(),
  ),
  /** The decisions on the updates that are on screen. */
  findings: defineQuery(v.object({itemIds: v.pipe(v.array(Id), v.maxLength(MOST_ON_SCREEN))}), ({args, ctx}) =>
    zql.findings.where('id', 'IN', args.itemIds).where('workspaceId', ctx.workspaceId).related('item'),
  ),
  monthLater: defineQuery(OfSheet, ({args, ctx}) =>
    zql.laterSamples.where('id', args.sheetId).where('workspaceId', ctx.workspaceId).one(),
  ),
};
