import type {HttpReply, Reply} from '../../../connectors/connector.ts';
import type {ConversationResult, Reuse, SlowConversation} from '../../../connectors/http/converse.ts';
import type {Wording} from '../../../connectors/pages/changes/read-wording.ts';
import type {Errand} from '../requests/ledger.ts';
import {type Caller, send} from '../requests/send.ts';
import {type Asking, askForPage, STOPPED} from './ask-for-page.ts';
import {wordingApart} from './off-thread.ts';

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

export type Rereading = Asking & {earlier?: Head; reuse?: Reuse};
export type Reread = {reply: Reply; wording: Wording; result: ConversationResult};

/** Reads a page's wording, or says that it has not changed since `earlier`. It stores nothing. */
export async function rereadPage(caller: Caller, errand: Errand, page: Rereading): Promise<Reread | 'unchanged'> {
  const headers = conditionsOf(page.earlier);
  const isUnchanged = (reply: Reply): boolean => Boolean(headers && reply.ok && reply.status === 304);
  const read = async (reply: Reply): Promise<Wording> =>
    isUnchanged(reply) ? {ok: false, reason: 'It has not changed.'} : wordingApart(page.url, reply);
  let reply = STOPPED;
  let wording: Wording | undefined;

  async function* conversation(): SlowConversation {
    [reply, wording] = yield* askForPage(page, read, headers);
    return {outcome: 'found', reason: 'It was read.', items: []};
  }

  const result = await send(caller, errand, conversation(), {reuse: page.reuse});
  return isUnchanged(reply) ? 'unchanged' : {reply, wording: wording ?? (await read(reply)), result};
}
