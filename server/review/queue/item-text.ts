import {countWords} from '../../../connectors/pages/reader/article.ts';
import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {ItemText} from '../../../zero-schema/review/queue/article.ts';
import {defineTask, type Task} from '../../core/jobs/task.ts';
import type {Services} from '../../core/services.ts';
import {readPage} from '../../enrich/pages/read-page.ts';
import {anyRecent} from '../../enrich/pages/shared-reads.ts';

type Source = {url: string; unresolved: boolean; isSample: boolean};

const MOST_CHARACTERS = 60_000;

const unreadable = (why: string, mayRetry = false): ItemText => ({readable: false, why, mayRetry});

function whyNotFetched({url, unresolved, isSample}: Source): string | null {
  if (!isWebUrl(url)) return 'This item has no page of its own.';
  if (unresolved) return "Google News hides this article's address. Open the link to read it.";
  const {hostname} = new URL(url);
  if (isSample && !hostname.endsWith('.example'))
    return `The sample invents its links to ${hostname}, so none is read.`;
  return null;
}

async function fetchText(
  services: Services,
  {workspaceId, userId}: Actor,
  url: string,
  since?: number,
): Promise<ItemText> {
  const errand = {purpose: 'page', workspaceId, userId} as const;
  const {judgement} = await readPage({services}, errand, {url, purpose: 'reader', since});
  const {verdict, reason, text, publisher, publishedAt} = judgement;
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

/** An item's text, from a recent snapshot or its site. A slow site must not hold a connection, so it takes no transaction. */
export async function itemText(services: Services, actor: Actor, itemId: string, retry = false): Promise<ItemText> {
  const [source] = await services.sql<Source[]>`
    select i.url, i.details @> '{"unresolved": true}' as unresolved, s.is_sample as "isSample"
    from items i join sheets s on s.id = i.sheet_id
    where i.id = ${itemId} and i.workspace_id = ${actor.workspaceId}`;
  if (!source) throw new Refusal('not-found', 'There is no such item.');
  const why = whyNotFetched(source);
  if (why) return unreadable(why);
  return fetchText(services, actor, source.url, retry ? undefined : anyRecent().since);
}

export const sweepQueue: Task<unknown> = defineTask({
  name: 'sweep-queue',
  schedule: '17 3 * * *',
  async run(_, {services: {sql}}) {
    await sql`delete from queue_leases where expires_at < now()`;
  },
});
