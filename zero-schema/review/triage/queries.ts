import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';

const OfRun = v.object({runId: Id});

export const triageQueries = {
  items: defineQuery(OfRun, ({args, ctx}) =>
    zql.items
      .where('runId', args.runId)
      .where('workspaceId', ctx.workspaceId)
      .where('copyOf', 'IS', null)
      .related('triage'),
  ),
  copies: defineQuery(OfRun, ({args, ctx}) =>
    zql.items.where('runId', args.runId).where('workspaceId', ctx.workspaceId).where('copyOf', 'IS NOT', null),
  ),
  runs: defineQuery(v.object({recordId: Id}), ({args, ctx}) =>
    zql.runs
      .where('recordId', args.recordId)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('number', 'desc')
      .related('summaries'),
  ),
};
