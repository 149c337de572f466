import type {z} from 'zod';
import {isWebUrl, shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {FoundItem, Interpretation} from '../../connector.ts';
import {failure} from './failure.ts';
import {shorten} from './text.ts';

const TITLE_LENGTH = 300;
const EXCERPT_LENGTH = 500;

/** An item as a service gave it, not yet checked. Its texts are plain, without markup. */
export type Hit = Partial<FoundItem>;

/** Undefined unless the hit has an address that is safe to link to. */
export function toItem({url, title, excerpt, publisher, ...rest}: Hit): FoundItem | undefined {
  if (!url || !isWebUrl(url.trim())) return undefined;
  const {href} = new URL(url.trim());
  return {
    url: href,
    title: shorten(title ?? '', TITLE_LENGTH) || shorten(excerpt ?? '', 100) || shortUrl(href),
    excerpt: shorten(excerpt ?? '', EXCERPT_LENGTH) || undefined,
    publisher: shorten(publisher ?? '', TITLE_LENGTH) || undefined,
    ...rest,
  };
}

export const nothing = (reason: string): Interpretation => ({outcome: 'not_found', reason, items: []});

/** An empty list is "nothing found". A list of which no entry can be read is not. */
export function listed(source: string, hits: Hit[]): Interpretation {
  if (!hits.length) return nothing(`${source} returned no results.`);
  const items = hits.flatMap(hit => toItem(hit) ?? []);
  if (!items.length) {
    return failure('unreadable', `${source} returned ${counted(hits.length, 'result')}, but none with a web address.`);
  }
  const found: Interpretation = {
    outcome: 'found',
    reason: `${source} returned ${counted(items.length, 'result')}.`,
    items,
  };
  const lost = hits.length - items.length;
  return lost ? noting(found, `Dropped ${counted(lost, 'result')} without a web address.`) : found;
}

/** An entry of the wrong shape becomes a hit without an address, so that `listed` counts it as lost. */
export function hitsOf<T>(list: unknown[], schema: z.ZodType<T>, toHit: (entry: T) => Hit | Hit[]): Hit[] {
  return list.flatMap(raw => {
    const entry = schema.safeParse(raw);
    return entry.success ? toHit(entry.data) : {};
  });
}

export function noting(result: Interpretation, ...notes: (string | undefined | false)[]): Interpretation {
  const all = [...(result.notes ?? []), ...notes.flatMap(note => note || [])];
  return all.length ? {...result, notes: all} : result;
}

/** For sources that send all they have: keeps the newest `limit`, in the source's order. */
export function keepNewest(result: Interpretation, limit: number): Interpretation {
  if (result.items.length <= limit) return result;
  const byDate = result.items.toSorted((a, b) => (b.publishedAt ?? '').localeCompare(a.publishedAt ?? ''));
  const newest = new Set(byDate.slice(0, limit));
  const items = result.items.filter(item => newest.has(item));
  return noting({...result, items}, `Kept the newest ${limit} of ${result.items.length}.`);
}
