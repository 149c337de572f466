import type {HttpReply, Reply} from '../../../connectors/connector.ts';
import type {ConversationResult, Reuse, SlowConversation} from '../../../connectors/http/converse.ts';
import type {Wording} from '../../../connectors/pages/changes/read-wording.ts';
import {crawl} from '../../../connectors/providers/site/open-page.ts';
import type {Errand} from '../requests/ledger.ts';
import {type Caller, send} from '../requests/send.ts';
import {readDrawn} from './draw-shell.ts';
import {wordingApart} from './off-thread.ts';
import {whyNotRead} from './read-page.ts';

/** What is kept of a reply beside its snapshot. */
export type Head = Pick<HttpReply, 'url' | 'status' | 'headers'>;

const KEPT_HEADERS = ['content-type', 'link', 'etag', 'last-modified'];

export const headOf = ({url, status, headers}: HttpReply): Head => ({
  url,
  status,
  headers: Object.fromEntries(Object.entries(headers).filter(([name]) => KEPT_HEADERS.includes(name))),
});

/** The headers that ask for a page only if it has changed since this reply. */
export function conditionsOf(head: Head | undefined): Record<string, string> | undefined {
  const {etag, 'last-modified': modified} = head?.headers ?? {};
  if (!etag && !modified) return undefined;
  return {...(etag && {'if-none-match': etag}), ...(modified && {'if-modified-since': modified})};
}

export type Rereading = {url: string; purpose: string; isSample: boolean; earlier?: Head; reuse?: Reuse};
export type Reread = {reply: Reply; wording: Wording; result: ConversationResult};

/** Reads a page's wording, or says that it has not changed since `earlier`. It stores nothing. */
export async function rereadPage(caller: Caller, errand: Errand, page: Rereading): Promise<Reread | 'unchanged'> {
  const {url, purpose, isSample, earlier, reuse} = page;
  const headers = conditionsOf(earlier);
  const refusal = whyNotRead(url, isSample);
  const message = refusal || 'The read was stopped before it finished.';
  let reply: Reply = {ok: false, cause: 'refused-address', message};
  let wording: Wording | 'unchanged' = {ok: false, reason: message};

  async function* conversation(): SlowConversation {
    if (!refusal) {
      reply = yield {...crawl(url, purpose), ...(headers && {headers})};
      if (headers && reply.ok && reply.status === 304) wording = 'unchanged';
      else [reply, wording] = yield* readDrawn(reply, purpose, each => wordingApart(url, each));
    }
    return {outcome: 'found', reason: 'It was read.', items: []};
  }

  const result = await send(caller, errand, conversation(), {reuse});
  const read = wording as Wording | 'unchanged';
  return read === 'unchanged' ? read : {reply, wording: read, result};
}
