import type {Interpretation, Reply} from '../../connectors/connector.ts';
import type {ConversationResult} from '../../connectors/http/converse.ts';
import {kindOf} from '../../connectors/pages/reader/read-article.ts';
import {nonsenseUrl} from '../../connectors/pages/soft-404.ts';
import {judgePage, needsNonsenseCheck} from '../../connectors/pages/verdicts/judge-page.ts';
import {placeholderReason} from '../../connectors/pages/verdicts/placeholder.ts';
import type {Judgement, PageCheck} from '../../connectors/pages/verdicts/verdict.ts';
import type {Attempt} from '../core/jobs/task.ts';
import type {Errand} from '../enrich/requests/ledger.ts';
import {sendRequest} from '../enrich/requests/send.ts';

export type CheckedPage = {judgement: Judgement; pdf: Uint8Array | null; result: ConversationResult};
export type Cited = {url: string; claimedTitle: string; isSample: boolean};

const unsent = (message: string): Reply => ({ok: false, cause: 'refused-address', message});

function interpretationOf({url}: Cited, {verdict, reason, cause, title}: Judgement): Interpretation {
  const notes = [`Verdict: ${verdict}.`];
  if (verdict === 'dead') return {outcome: 'not_found', reason, notes, items: []};
  if (verdict !== 'unchecked') return {outcome: 'found', reason, notes, items: [{url, title: title ?? ''}]};
  const advice = 'This proves nothing. Check it again later, or open it and set the verdict yourself.';
  return {outcome: cause === 'throttled' ? 'rate_limited' : 'error', reason, cause, advice, notes, items: []};
}

/** Reads a cited page and judges it. Judging is asynchronous, so each request is a conversation of its own. */
export async function checkCitedPage(attempt: Attempt, errand: Errand, cited: Cited): Promise<CheckedPage> {
  const turns: ConversationResult[] = [];
  async function get(url: string, purpose: string): Promise<Reply> {
    if (cited.isSample && !new URL(url).hostname.endsWith('.example')) {
      return unsent('A sample pool reads only the sample web. Import this address into a pool of your own.');
    }
    const turn = await sendRequest(attempt, errand, {method: 'GET', url, purpose, crawl: true});
    turns.push(turn);
    return turn.reply;
  }

  const placeholder = placeholderReason(cited.url);
  const check: PageCheck = {...cited, reply: placeholder ? unsent(placeholder) : await get(cited.url, 'source')};
  const {reply} = check;
  let judgement = await judgePage(check);
  if (reply.ok && needsNonsenseCheck(check, judgement)) {
    const nonsenseReply = await get(nonsenseUrl(reply.url), 'an address that cannot exist');
    judgement = await judgePage({...check, nonsenseReply});
  }
  const isPdf = reply.ok && kindOf(reply) === 'pdf' && judgement.verdict !== 'dead' && !judgement.cause;
  const result = {
    interpretation: interpretationOf(cited, judgement),
    exchanges: turns.flatMap(turn => turn.exchanges),
    bodies: turns.flatMap(turn => turn.bodies),
    ms: turns.reduce((total, turn) => total + turn.ms, 0),
  };
  return {judgement, pdf: isPdf ? (turns[0]?.bodies[0] ?? null) : null, result};
}

/** Stands in when Winnow itself fails on a page, so that the source does not wait for ever. */
export function faultyCheck(cited: Cited): CheckedPage {
  const blank = {title: null, publishedAt: null, publisher: null, description: null, text: ''};
  const reason = 'Winnow could not read this page. The worker’s log has the cause.';
  const judgement: Judgement = {...blank, verdict: 'unchecked', cause: 'internal', reason};
  const result = {interpretation: interpretationOf(cited, judgement), exchanges: [], bodies: [], ms: 0};
  return {judgement, pdf: null, result};
}
