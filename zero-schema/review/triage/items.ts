import {shortUrl} from '../../core/links/url-key.ts';
import type {Item, RowOf, Triage} from '../../schema.ts';

export type Summary = RowOf<'summaries'>;

/** An item with the decision on it. */
export type Entry = Item & {triage?: Triage};

/** What accepting an item writes: its link or, for an answer that has none, its text. */
export const canonicalValue = (item: Item): string => item.url || item.excerpt;

export const bucketOf = (item: Item): string => item.contentType ?? item.packKey;

/** What to call an item in a sentence. */
export const itemWords = (item: Item, value = canonicalValue(item)): string =>
  item.url ? shortUrl(value) : `“${value.replace(/\s+/g, ' ').slice(0, 60).toWellFormed()}”`;

/** Pending, and not decided by an earlier run either. */
export const isNew = ({triage}: Entry): boolean => triage?.state === 'pending' && !triage.seen;

export const isSeenBefore = ({triage}: Entry): boolean => triage?.state === 'pending' && triage.seen;

export const isKept = ({triage}: Entry): boolean => triage?.state === 'canonical' || triage?.state === 'context';

/** The newest summary of a layer. Until it is refreshed, the curated layer shows the raw one. */
export function summaryOf(summaries: readonly Summary[], layer: Summary['layer']): Summary | undefined {
  const newestFirst = summaries.toSorted((a, b) => b.createdAt - a.createdAt);
  return newestFirst.find(each => each.layer === layer) ?? newestFirst.find(each => each.layer === 'raw');
}
