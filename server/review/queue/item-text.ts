import {countWords} from '../../../connectors/pages/reader/article.ts';
import {judgePage} from '../../../connectors/pages/verdicts/judge-page.ts';
import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {ItemText} from '../../../zero-schema/review/queue/article.ts';
import {jsonb} from '../../core/database/sql.ts';
import {defineTask, type Task} from '../../core/jobs/task.ts';
import type {Services} from '../../core/services.ts';
import {sendRequest} from '../../enrich/requests/send.ts';

type Source = {url: string; unresolved: boolean; isSample: boolean; cached: ItemText | null};

const MOST_CHARACTERS = 60_000;
const KEPT_FOR = {text: '30 days', failure: '10 minutes'};

const unreadable = (why: string, mayRetry = false): ItemText => ({readable: false, why, mayRetry});

function whyNotFetched({url, unresolved, isSample}: Source): string | null {
  if (!isWebUrl(url)) return 'This item has no page of its own.';
  if (unresolved) return "Google News hides this article's address. Open the link to read it.";
  const {hostname} = new URL(url);
  if (isSample && !hostname.endsWith('.example'))
    return `The sample invents its links to ${hostname}, so none is read.`;
  return null;
}

async function fetchText(services: Services, {workspaceId, userId}: Actor, url: string): Promise<ItemText> {
  const errand = {purpose: 'page', workspaceId, userId} as const;
  const {reply} = await sendRequest({services}, errand, {method: 'GET', url, purpose: 'reader', crawl: true});
  if (!reply.ok) return unreadable(reply.message, true);
  const {verdict, reason, text, publisher, publishedAt} = await judgePage({url, reply});
  if (!text.trim()) return unreadable(verdict === 'thin' ? 'No text could be found on the page.' : reason, true);
  const cut = text.length > MOST_CHARACTERS ? 'Only the start of this long text is shown.' : null;
  return {
    readable: true,
    paragraphs: text.slice(0, MOST_CHARACTERS).toWellFormed().split('\n\n'),
    words: countWords(text),
    publisher,
    publishedAt,
    caveat: verdict === 'verified-gated' ? reason : cut,
  };
}

async function fetchAndKeep(services: Services, actor: Actor, itemId: string, url: string): Promise<ItemText> {
  const {sql} = services;
  const article = await fetchText(services, actor, url);
  await sql`
    insert into item_texts (item_id, article, expires_at)
    select id, ${jsonb(sql, article)}, now() + ${article.readable ? KEPT_FOR.text : KEPT_FOR.failure}::interval
    from items where id = ${itemId}
    on conflict (item_id) do update set article = excluded.article, expires_at = excluded.expires_at`;
  return article;
}

const underWay = new Map<string, Promise<ItemText>>();

/** An item's text, from the cache or its site. A slow site must not hold a connection, so it takes no transaction. */
export async function itemText(services: Services, actor: Actor, itemId: string, retry = false): Promise<ItemText> {
  const [source] = await services.sql<Source[]>`
    select i.url, i.details @> '{"unresolved": true}' as unresolved, s.is_sample as "isSample", t.article as cached
    from items i join sheets s on s.id = i.sheet_id
    left join item_texts t on t.item_id = i.id and t.expires_at > now()
    where i.id = ${itemId} and i.workspace_id = ${actor.workspaceId}`;
  if (!source) throw new Refusal('not-found', 'There is no such item.');
  const why = whyNotFetched(source);
  if (why) return unreadable(why);
  if (source.cached && (source.cached.readable || !retry)) return source.cached;

  const work =
    underWay.get(itemId) ?? fetchAndKeep(services, actor, itemId, source.url).finally(() => underWay.delete(itemId));
  underWay.set(itemId, work);
  return work;
}

export const sweepQueue: Task<unknown> = defineTask({
  name: 'sweep-queue',
  schedule: '17 3 * * *',
  async run(_, {services: {sql}}) {
    await sql`delete from item_texts where expires_at < now()`;
    await sql`delete from queue_leases where expires_at < now()`;
  },
});
