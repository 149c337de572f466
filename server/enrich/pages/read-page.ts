import type {Interpretation, Reply} from '../../../connectors/connector.ts';
import type {ConversationResult, SlowConversation} from '../../../connectors/http/converse.ts';
import {nonsenseUrl} from '../../../connectors/pages/soft-404.ts';
import {needsNonsenseCheck} from '../../../connectors/pages/verdicts/judge-page.ts';
import {placeholderReason} from '../../../connectors/pages/verdicts/placeholder.ts';
import type {Judgement, PageCheck} from '../../../connectors/pages/verdicts/verdict.ts';
import {crawl} from '../../../connectors/providers/site/open-page.ts';
import type {Errand} from '../requests/ledger.ts';
import {type Caller, send} from '../requests/send.ts';
import {readDrawn} from './draw-shell.ts';
import {judgeApart} from './off-thread.ts';
import {sharedReads} from './shared-reads.ts';
import {keepSnapshot} from './snapshots.ts';

export type PageRequest = {
  url: string;
  /** A few words for the receipt. */
  purpose: string;
  claimedTitle?: string;
  /** A sample reads only the sample web. */
  isSample?: boolean;
  /** The oldest shared read that will do. Left out, the page is read now. */
  since?: number;
  /** Also asks for an address that cannot exist, to catch a site that answers everything alike. */
  isSuspect?: boolean;
};

export type ReadPage = {
  judgement: Judgement;
  reply: Reply;
  /** The page as it was read. Null when nothing answered. */
  snapshotId: string | null;
  /** For a receipt. */
  result: ConversationResult;
};

const unsent = (message: string): Reply => ({ok: false, cause: 'refused-address', message});

export function interpretationOf(url: string, {verdict, reason, cause, title}: Judgement): Interpretation {
  const notes = [`Verdict: ${verdict}.`];
  if (verdict === 'dead') return {outcome: 'not_found', reason, notes, items: []};
  if (verdict !== 'unchecked') return {outcome: 'found', reason, notes, items: [{url, title: title ?? ''}]};
  const advice = 'This proves nothing. Check it again later, or open it and set the verdict yourself.';
  return {outcome: cause === 'throttled' ? 'rate_limited' : 'error', reason, cause, advice, notes, items: []};
}

export function whyNotRead(url: string, isSample = false): string | undefined {
  const isOutsideSample = isSample && !URL.parse(url)?.hostname.endsWith('.example');
  return (
    placeholderReason(url) ??
    (isOutsideSample ? 'A sample reads only the sample web. Use a sheet of your own.' : undefined)
  );
}

/** The one page reader: it gives a snapshot and a verdict, and draws an empty shell. Never call it in a transaction. */
export async function readPage(caller: Caller, errand: Errand, page: PageRequest): Promise<ReadPage> {
  const {url, purpose, claimedTitle, isSample, isSuspect, since = Date.now()} = page;
  const refusal = whyNotRead(url, isSample);
  const check: PageCheck = {url, claimedTitle, reply: unsent(refusal || 'The read was stopped before it finished.')};
  let judgement: Judgement | undefined;

  async function* conversation(): SlowConversation {
    if (!refusal) check.reply = yield crawl(url, purpose);
    [check.reply, judgement] = yield* readDrawn(check.reply, purpose, reply => judgeApart({...check, reply}));
    if (isSuspect && check.reply.ok && needsNonsenseCheck(check, judgement)) {
      const nonsenseReply = yield crawl(nonsenseUrl(check.reply.url), 'an address that cannot exist');
      judgement = await judgeApart({...check, nonsenseReply});
    }
    return interpretationOf(url, judgement);
  }

  const reuse = sharedReads(caller, errand.workspaceId, {since, failedSince: Date.now()});
  const result = await send(caller, errand, conversation(), {reuse});
  const {reply} = check;
  const snapshotId = reply.ok ? await keepSnapshot(caller.services.sql, errand.workspaceId, reply.body) : null;
  return {judgement: judgement ?? (await judgeApart(check)), reply, snapshotId, result};
}
