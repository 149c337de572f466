import {shortUrl} from '../../core/links/url-key.ts';
import type {Finding, Item, RowOf} from '../../schema.ts';

export type Summary = RowOf<'summaries'>;

/** A finding as it was last seen. It goes by the finding's id, which no later run changes. */
export type Entry = Item & {finding: Finding};

export const entriesOf = (findings: readonly (Finding & {item?: Item})[]): Entry[] =>
  findings.flatMap(({item, ...finding}) =>
    item ? {...item, id: finding.id, recordId: finding.recordId, finding} : [],
  );

/** What accepting an item writes: its value, its link or, for an answer that has neither, its text. */
export const canonicalValue = (item: Item): string => item.value ?? (item.url || item.excerpt);

export const bucketOf = (item: Item): string => item.contentType ?? item.packKey;

/** What to call an item in a sentence. */
export const itemWords = (item: Item, value = canonicalValue(item)): string =>
  item.url && !item.value ? shortUrl(value) : `“${value.replace(/\s+/g, ' ').slice(0, 60).toWellFormed()}”`;

export const isPending = ({finding}: Entry): boolean => finding.state === 'pending';

export const isKept = ({finding}: Entry): boolean => finding.state === 'canonical' || finding.state === 'context';

/** The other addresses at which a story was found. `items` are its finding's. */
export const copiesAmong = (items: readonly Item[]): string[] => [
  ...new Set(items.flatMap(({copyOf, url}) => (copyOf ? url : []))),
];

/** The newest summary of a layer. */
export const summaryOf = (summaries: readonly Summary[], layer: Summary['layer']): Summary | undefined =>
  summaries.toSorted((a, b) => b.createdAt - a.createdAt).find(each => each.layer === layer);

/** A value as a list of suggestions shows it. A register's ID says nothing without its entry's name. */
export const valueWords = ({value, title, details}: Item): string | null =>
  value && details.candidate ? `${title} · ${value}` : value;
