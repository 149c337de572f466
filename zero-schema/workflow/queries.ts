import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {zql} from '../schema.ts';
import {Id} from '../verbs/args.ts';

const OfSheet = v.object({sheetId: Id});

export const workflowQueries = {
  ofSheet: defineQuery(OfSheet, ({args, ctx}) =>
    zql.workflows.where('id', args.sheetId).where('workspaceId', ctx.workspaceId).one(),
  ),
  readings: defineQuery(OfSheet, ({args, ctx}) =>
    zql.workflowReadings
      .where('sheetId', args.sheetId)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('takenAt', 'desc')
      .limit(1000),
  ),
  passes: defineQuery(OfSheet, ({args, ctx}) =>
    zql.pulsePasses
      .where('sheetId', args.sheetId)
      .where('workspaceId', ctx.workspaceId)
      .related('reviews')
      .orderBy('startedAt', 'desc')
      .limit(20),
  ),
  issues: defineQuery(OfSheet, ({args, ctx}) =>
    zql.pulseIssues
      .where('sheetId', args.sheetId)
      .where('workspaceId', ctx.workspaceId)
      .related('decision')
      .orderBy('updatedAt', 'desc')
      .limit(500),
  ),
};
