import {defineQuery} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {zql} from '../../schema.ts';
import {PackKey} from '../../sheets/targets/pack.ts';

export const triageQueries = {
  findings: defineQuery(v.object({recordId: Id, packKey: PackKey}), ({args, ctx}) =>
    zql.findings
      .where('recordId', args.recordId)
      .where('packKey', args.packKey)
      .where('workspaceId', ctx.workspaceId)
      .related('item'),
  ),
  copies: defineQuery(v.object({recordId: Id, packKey: PackKey}), ({args, ctx}) =>
    zql.items
      .where('recordId', args.recordId)
      .where('packKey', args.packKey)
      .where('workspaceId', ctx.workspaceId)
      .where('copyOf', 'IS NOT', null),
  ),
  runs: defineQuery(v.object({recordId: Id}), ({args, ctx}) =>
    zql.runs
      .where('recordId', args.recordId)
      .where('workspaceId', ctx.workspaceId)
      .orderBy('number', 'desc')
      .related('summaries'),
  ),
};
