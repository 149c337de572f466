import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';

export const historyQueries = {
  longWrites: defineQuery(v.object({sheetId: Id}), ({args, ctx}) =>
    zql.longWrites.where('sheetId', args.sheetId).where('workspaceId', ctx.workspaceId).orderBy('turn', 'asc'),
  ),
};
