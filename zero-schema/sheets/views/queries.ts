import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';

export const viewQueries = {
  views: defineQuery(v.object({sheetId: Id}), ({args, ctx}) =>
    zql.views
      .where('sheetId', args.sheetId)
      .where('workspaceId', ctx.workspaceId)
      .where(({or, cmp}) => or(cmp('shared', true), cmp('ownerId', ctx.userId)))
      .orderBy('name', 'asc'),
  ),
};
