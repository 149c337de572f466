import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';
import {REVIEWERS, type Stage} from './workflow.ts';

const OfSheet = v.object({sheetId: Id});

export const NOTES_SEEN = 3;

/** Newest first. A pass that skipped the stage left no note. */
export const lastNotes = (sheetId: string, stage: Stage): typeof zql.pulseReviews =>
  zql.pulseReviews
    .where('sheetId', sheetId)
    .where('stage', stage)
    .where('status', '!=', 'skipped')
    .orderBy('createdAt', 'desc')
    .limit(NOTES_SEEN);

export const latestResearch = (sheetId: string): typeof zql.pulseResearch =>
  zql.pulseResearch.where('sheetId', sheetId).orderBy('createdAt', 'desc').limit(10);

export const workflowQueries = {
  research: defineQuery(OfSheet, ({args, ctx}) => latestResearch(args.sheetId).where('workspaceId', ctx.workspaceId)),
  ofSheet: defineQuery(OfSheet, ({args, ctx}) =>
    zql.workflows.where('id', args.sheetId).where('workspaceId', ctx.workspaceId).one(),
  ),
  all: defineQuery(({ctx}) => zql.workflows.where('workspaceId', ctx.workspaceId)),
  notes: defineQuery(v.object({sheetId: Id, reviewer: v.picklist(REVIEWERS)}), ({args, ctx}) =>
    lastNotes(args.sheetId, args.reviewer).where('workspaceId', ctx.workspaceId),
  ),
  readings: defineQuery(OfSheet, ({args, ctx}) =>
    zql.workflowReadings
      .where('sheetId', args.sheetId)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('takenAt', 'desc')
      .limit(1000),
  ),
  /** A goal's figure may change whenever these do. */
  lastBatches: defineQuery(OfSheet, ({args, ctx}) =>
    zql.batches
      .where('sheetId', args.sheetId)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('createdAt', 'desc')
      .limit(5),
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
