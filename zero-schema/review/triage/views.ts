import type {Item} from '../../schema.ts';

export const ORDERS = ['best', 'most_recent', 'most_relevant'] as const;
export type Order = (typeof ORDERS)[number];

const YEAR_MS = 365 * 86_400_000;
/** At or below this confidence an item is probably about somebody else, however relevant it looks. */
export const DOUBTFUL = 50;

/** Relevance weighs 0.6 and freshness 0.4. Age is taken when the item was found, so the order never drifts. */
function merit({relevance, publishedAt, createdAt}: Item): number {
  const age = publishedAt === null ? 1 : Math.min(1, Math.max(0, createdAt - publishedAt) / YEAR_MS);
  return 0.6 * (relevance ?? 0) + 40 * (1 - age);
}

type Compare = (a: Item, b: Item) => number;
const descending =
  (read: (item: Item) => number): Compare =>
  (a, b) =>
    read(b) - read(a);

const date = descending(item => item.publishedAt ?? Number.MIN_SAFE_INTEGER);
const confidence = descending(item => item.confidence);

const COMPARISONS: Record<Order, Compare[]> = {
  best: [descending(item => Number(item.confidence > DOUBTFUL)), descending(merit), confidence, date],
  most_recent: [date, confidence],
  most_relevant: [descending(item => item.relevance ?? -1), date],
};

export const inOrder = <Each extends Item>(items: readonly Each[], order: Order): Each[] =>
  items.toSorted(
    (a, b) => COMPARISONS[order].reduce((sign, compare) => sign || compare(a, b), 0) || (a.id < b.id ? -1 : 1),
  );
