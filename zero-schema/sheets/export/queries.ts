import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';

export const exportQueries = {
  saved: defineQuery(v.object({sheetId: Id}), ({args, ctx}) =>
    zql.exportProfiles
      .where('sheetId', args.sheetId)
      .where('workspaceId', ctx.workspaceId)
      .where('archivedAt', 'IS', null)
      .orderBy('name', 'asc'),
  ),
};
