import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {zql} from '../schema.ts';
import {Id} from '../verbs/args.ts';

export const versionQueries = {
  ofSheet: defineQuery(v.object({sheetId: Id}), ({args, ctx}) =>
    zql.versions.where('sheetId', args.sheetId).where('workspaceId', ctx.workspaceId).orderBy('number', 'desc'),
  ),
};
