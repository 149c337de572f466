import type {FoundItem} from '../../../connectors/connector.ts';
import type {Story} from '../../../connectors/extractors/stories/item.ts';
import type {Reuse} from '../../../connectors/http/converse.ts';
import {crawl} from '../../../connectors/providers/site/open-page.ts';
import {urlKey} from '../../../zero-schema/core/links/url-key.ts';
import type {FireJob} from '../../enrich/fires/hooks.ts';
import {whyNotRead} from '../../enrich/pages/ask-for-page.ts';
import {judgeApart} from '../../enrich/pages/off-thread.ts';
import type {Errand} from '../../enrich/requests/ledger.ts';
import {type Caller, sendRequest} from '../../enrich/requests/send.ts';

/** By `urlKey`, the date that a post gives itself, or null if it gives none. */
export type PostDates = Record<string, string | null>;

/** `dates.now` gains every date that is used, so that a caller can keep them for next time. */
export type Dating = {errand: Errand; reuse?: Reuse; dates?: {earlier: PostDates; now: PostDates}};

/** A site is read at a slow pace, and a list has its newest posts first. */
const MOST_OPENED = 8;

/** Dates for the organisation's own undated stories: from an earlier sighting, or else from the post itself. */
export async function datePosts(
  caller: Caller,
  {record, sheet}: FireJob,
  stories: readonly Story[],
  {errand, reuse, dates = {earlier: {}, now: {}}}: Dating,
): Promise<(item: FoundItem) => FoundItem> {
  const undated = stories
    .filter(({publishedAt, details}) => !publishedAt && details?.own && !details.post)
    .sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0));
  const keys = undated.map(({url}) => urlKey(url));
  const stored = await caller.services.sql<{key: string; date: string | null}[]>`
    select url_key as key, to_jsonb(max(published_at)) as date from items
    where record_id = ${record.id} and url_key = any(${keys}::text[]) group by 1`;
  const known = new Map(Object.entries({...dates.earlier, ...dates.now}));
  for (const {key, date} of stored) if (date) known.set(key, date);

  for (const [place, {url}] of undated.entries()) {
    const key = urlKey(url);
    if (!known.has(key) && place < MOST_OPENED && !whyNotRead(url, sheet.isSample)) {
      const {reply} = await sendRequest(caller, errand, crawl(url, 'a post, for its date'), {reuse});
      if (reply.ok && reply.status === 200) known.set(key, (await judgeApart({url, reply})).publishedAt);
    }
    const date = known.get(key);
    if (date !== undefined) dates.now[key] = date;
  }
  return item => ({...item, publishedAt: item.publishedAt ?? known.get(urlKey(item.url)) ?? undefined});
}
