import type {ConversationResult} from '../../connectors/http/converse.ts';
import {kindOf} from '../../connectors/pages/reader/document-kind.ts';
import type {Judgement} from '../../connectors/pages/verdicts/verdict.ts';
import type {Attempt} from '../core/jobs/task.ts';
import {interpretationOf, readPage} from '../enrich/pages/read-page.ts';
import type {Errand} from '../enrich/requests/ledger.ts';

export type CheckedPage = {judgement: Judgement; pdf: Uint8Array | null; result: ConversationResult};
export type Cited = {url: string; claimedTitle: string; isSample: boolean};

/** A cited page, read now and judged against its claimed title. */
export async function checkCitedPage(attempt: Attempt, errand: Errand, cited: Cited): Promise<CheckedPage> {
  const {judgement, reply, result} = await readPage(attempt, errand, {...cited, purpose: 'source', isSuspect: true});
  const isPdf = reply.ok && kindOf(reply) === 'pdf' && judgement.verdict !== 'dead' && !judgement.cause;
  return {judgement, pdf: isPdf ? reply.body : null, result};
}

/** Stands in when Winnow itself fails on a page, so that the source does not wait for ever. */
export function faultyCheck(cited: Cited): CheckedPage {
  const blank = {title: null, publishedAt: null, publisher: null, description: null, text: ''};
  const reason = 'Winnow could not read this page. The worker’s log has the cause.';
  const judgement: Judgement = {...blank, verdict: 'unchecked', cause: 'internal', reason};
  const result = {interpretation: interpretationOf(cited.url, judgement), exchanges: [], bodies: [], ms: 0};
  return {judgement, pdf: null, result};
}
