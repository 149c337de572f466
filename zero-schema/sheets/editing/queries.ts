import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';
import {MAX_EDIT_RECORDS} from './limits.ts';

const Page = v.object({
  sheetId: Id,
  limit: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_EDIT_RECORDS)),
});

export const editingQueries = {
  activity: defineQuery(Page, ({args, ctx}) =>
    zql.events
      .where('sheetId', args.sheetId)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('createdAt', 'desc')
      .orderBy('id', 'desc')
      .limit(args.limit),
  ),
  /** A merged record lives on in the one that it joined, so it is not among these. */
  archivedRecords: defineQuery(Page, ({args, ctx}) =>
    zql.records
      .where('sheetId', args.sheetId)
      .where('workspaceId', ctx.workspaceId)
      .where('archivedAt', 'IS NOT', null)
      .where('mergedInto', 'IS', null)
      .orderBy('archivedAt', 'desc')
      .orderBy('id', 'desc')
      .limit(args.limit),
  ),
  deletedColumns: defineQuery(v.object({sheetId: Id}), ({args, ctx}) =>
    zql.columns
      .where('sheetId', args.sheetId)
      .where('workspaceId', ctx.workspaceId)
      .where('archivedAt', 'IS NOT', null)
      .orderBy('archivedAt', 'desc'),
  ),
};
