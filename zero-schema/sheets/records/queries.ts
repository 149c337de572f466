import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';

const OfSheet = v.object({sheetId: Id});

const FIRST_SCREEN = 50;

const liveRecords = (workspaceId: string, sheetId: string) =>
  zql.records
    .where('sheetId', sheetId)
    .where('workspaceId', workspaceId)
    .where('archivedAt', 'IS', null)
    .orderBy('position', 'asc');

export const sheetQueries = {
  all: defineQuery(({ctx}) => zql.sheets.where('workspaceId', ctx.workspaceId).orderBy('createdAt', 'desc')),
  columns: defineQuery(OfSheet, ({args, ctx}) =>
    zql.columns
      .where('sheetId', args.sheetId)
      .where('workspaceId', ctx.workspaceId)
      .where('archivedAt', 'IS', null)
      .orderBy('position', 'asc'),
  ),
  firstRecords: defineQuery(OfSheet, ({args, ctx}) => liveRecords(ctx.workspaceId, args.sheetId).limit(FIRST_SCREEN)),
  firstStates: defineQuery(OfSheet, ({args, ctx}) =>
    liveRecords(ctx.workspaceId, args.sheetId).limit(FIRST_SCREEN).related('states'),
  ),
  records: defineQuery(OfSheet, ({args, ctx}) => liveRecords(ctx.workspaceId, args.sheetId)),
};
