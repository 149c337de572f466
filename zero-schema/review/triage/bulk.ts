import * as v from 'valibot';
import {Name, Percent} from '../../core/verbs/args.ts';
import type {Reader} from '../../core/verbs/scope.ts';
import {zql} from '../../schema.ts';
import {type Entry, entriesOf, isPending} from './items.ts';
import {inOrder, ORDERS} from './views.ts';

const Keep = v.optional(v.picklist(['canonical', 'context']), 'canonical');

export const BulkRule = v.variant('kind', [
  v.object({kind: v.literal('type'), contentType: Name, as: Keep}),
  v.object({kind: v.literal('below-confidence'), threshold: Percent}),
  v.object({kind: v.literal('below-relevance'), threshold: Percent}),
  v.object({
    kind: v.literal('top'),
    count: v.pipe(v.number(), v.integer('must be a whole number'), v.minValue(1, 'must be at least 1')),
    order: v.optional(v.picklist(ORDERS), 'most_relevant'),
    as: Keep,
  }),
]);
export type BulkRule = v.InferOutput<typeof BulkRule>;

/** What a rule will touch. Whatever has been decided is left alone. */
export function touchedBy<Each extends Entry>(rule: BulkRule, entries: readonly Each[]): Each[] {
  const open = inOrder(entries.filter(isPending), rule.kind === 'top' ? rule.order : 'best');
  if (rule.kind === 'top') return open.slice(0, rule.count);
  if (rule.kind === 'type') return open.filter(item => item.contentType === rule.contentType);
  if (rule.kind === 'below-confidence') return open.filter(item => item.confidence < rule.threshold);
  return open.filter(item => item.relevance !== null && item.relevance < rule.threshold);
}

export const outcomeOf = (rule: BulkRule): 'canonical' | 'context' | 'discarded' =>
  'as' in rule ? rule.as : 'discarded';

export function ruleWords(rule: BulkRule): string {
  if (rule.kind === 'type') return `of type ${rule.contentType}`;
  if (rule.kind === 'top') return `at the top by ${rule.order.replace('_', ' ')}`;
  return `below ${rule.kind === 'below-confidence' ? 'confidence' : 'relevance'} ${rule.threshold}`;
}

export const getEntries = async (
  {tx}: Reader,
  {recordId, packKey}: {recordId: string; packKey: string},
): Promise<Entry[]> =>
  entriesOf(await tx.run(zql.findings.where('recordId', recordId).where('packKey', packKey).related('item')));
