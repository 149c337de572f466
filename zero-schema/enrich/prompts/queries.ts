import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';
import {PackKey} from '../../sheets/targets/pack.ts';
import {FLAGS} from './tables.ts';

const VERSIONS_SHOWN = 100;
const PER_RECORD = 20;

const responsesTo = (workspaceId: string, packKey: string) =>
  zql.responses
    .where('packKey', packKey)
    .where('workspaceId', workspaceId)
    .related('fire')
    .related('item', item => item.related('finding'));

export const promptQueries = {
  models: defineQuery(({ctx}) => zql.modelSettings.where('workspaceId', ctx.workspaceId).one()),
  versions: defineQuery(v.object({packKey: PackKey}), ({args, ctx}) =>
    zql.promptVersions
      .where('packKey', args.packKey)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('number', 'desc')
      .limit(VERSIONS_SHOWN),
  ),
  /** The latest fire of a prompt, single or bulk: the caller's own, or anybody's. */
  lastFire: defineQuery(v.object({sheetId: Id, packKey: PackKey, mine: v.boolean()}), ({args, ctx}) => {
    const fired = zql.batches
      .where('sheetId', args.sheetId)
      .where('bundleKey', args.packKey)
      .where('workspaceId', ctx.workspaceId);
    return (args.mine ? fired.where('startedBy', ctx.userId) : fired).orderBy('createdAt', 'desc').one();
  }),
  /** In the sheet's order, and for each record the newest first. With `batchIds` null, those of every fire. */
  responses: defineQuery(
    v.object({
      sheetId: Id,
      packKey: PackKey,
      batchIds: v.nullable(v.pipe(v.array(Id), v.maxLength(500))),
      flag: v.nullable(v.picklist(FLAGS)),
      limit: v.pipe(v.number(), v.integer(), v.minValue(1)),
    }),
    ({args, ctx}) => {
      const ofSheet = responsesTo(ctx.workspaceId, args.packKey).where('sheetId', args.sheetId);
      const ofFire = args.batchIds ? ofSheet.where('batchId', 'IN', args.batchIds) : ofSheet;
      const flagged = args.flag ? ofFire.where('flag', args.flag) : ofFire;
      return flagged.orderBy('position', 'asc').orderBy('createdAt', 'desc').limit(args.limit);
    },
  ),
  ofRecord: defineQuery(v.object({recordId: Id, packKey: PackKey}), ({args, ctx}) =>
    responsesTo(ctx.workspaceId, args.packKey)
      .where('recordId', args.recordId)
      .orderBy('createdAt', 'desc')
      .limit(PER_RECORD),
  ),
};
