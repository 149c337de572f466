import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';
import {PackKey} from '../../sheets/targets/pack.ts';

const HISTORY_LIMIT = 100;

export const fireQueries = {
  packs: defineQuery(({ctx}) => zql.packs.where('workspaceId', ctx.workspaceId)),
  accounts: defineQuery(({ctx}) => zql.connectorAccounts.where('workspaceId', ctx.workspaceId)),
  history: defineQuery(v.object({recordId: Id, packKey: PackKey}), ({args, ctx}) =>
    zql.fires
      .where('recordId', args.recordId)
      .where('packKey', args.packKey)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('createdAt', 'desc')
      .limit(HISTORY_LIMIT),
  ),
  withReceipt: defineQuery(v.object({fireId: Id}), ({args, ctx}) =>
    zql.fires.where('id', args.fireId).where('workspaceId', ctx.workspaceId).related('receipt').one(),
  ),
};
