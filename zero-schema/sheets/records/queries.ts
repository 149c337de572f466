import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';
import {MAX_SYNCED_TOGETHER} from './window.ts';

const OfSheet = v.object({sheetId: Id});

const SomeRecords = v.object({ids: v.pipe(v.array(Id), v.maxLength(MAX_SYNCED_TOGETHER))});

export const sheetQueries = {
  all: defineQuery(({ctx}) => zql.sheets.where('workspaceId', ctx.workspaceId).orderBy('createdAt', 'desc')),
  columns: defineQuery(OfSheet, ({args, ctx}) =>
    zql.columns
      .where('sheetId', args.sheetId)
      .where('workspaceId', ctx.workspaceId)
      .where('archivedAt', 'IS', null)
      .orderBy('position', 'asc'),
  ),
  /** It names no sheet, or zero-cache might read the sheet's index instead of looking each record up. */
  rows: defineQuery(SomeRecords, ({args, ctx}) =>
    zql.records.where('id', 'IN', args.ids).where('workspaceId', ctx.workspaceId).related('states'),
  ),
};
