import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';

const OfRecord = v.object({recordId: Id});

export const keptFindings = (workspaceId: string, recordId: string) =>
  zql.findings
    .where('recordId', recordId)
    .where('state', 'IN', ['canonical', 'context'])
    .where('workspaceId', workspaceId)
    .related('item');

export const organisationQueries = {
  kept: defineQuery(OfRecord, ({args, ctx}) => keptFindings(ctx.workspaceId, args.recordId)),
  summary: defineQuery(OfRecord, ({args, ctx}) =>
    zql.organisationSummaries.where('id', args.recordId).where('workspaceId', ctx.workspaceId).one(),
  ),
};
