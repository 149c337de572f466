import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';
import {PackKey} from '../../sheets/targets/pack.ts';

const HISTORY_LIMIT = 100;

const OfSheet = v.object({sheetId: Id});

export const batchQueries = {
  /** The caller's latest fire on a sheet, single or bulk. */
  active: defineQuery(OfSheet, ({args, ctx}) =>
    zql.batches
      .where('sheetId', args.sheetId)
      .where('startedBy', ctx.userId)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('createdAt', 'desc')
      .one(),
  ),
  /** Everybody's bulk fires, newest first. */
  history: defineQuery(OfSheet, ({args, ctx}) =>
    zql.batches
      .where('sheetId', args.sheetId)
      .where('recordId', 'IS', null)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('createdAt', 'desc')
      .limit(HISTORY_LIMIT),
  ),
  /** One accepted result of these packs, which opens the gate. */
  proof: defineQuery(v.object({sheetId: Id, packKeys: v.array(PackKey)}), ({args, ctx}) =>
    zql.findings
      .where('sheetId', args.sheetId)
      .where('packKey', 'IN', args.packKeys)
      .where('state', 'canonical')
      .where('workspaceId', ctx.workspaceId)
      .one(),
  ),
};
