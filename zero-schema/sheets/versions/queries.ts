import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';

export const versionQueries = {
  ofSheet: defineQuery(v.object({sheetId: Id}), ({args, ctx}) =>
    zql.versions.where('sheetId', args.sheetId).where('workspaceId', ctx.workspaceId).orderBy('number', 'desc'),
  ),
};
