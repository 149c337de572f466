import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {zql} from '../schema.ts';
import {Id} from '../verbs/args.ts';

export const curationQueries = {
  items: defineQuery(v.object({runId: Id}), ({args, ctx}) =>
    zql.items.where('runId', args.runId).where('workspaceId', ctx.workspaceId).related('triage'),
  ),
};
