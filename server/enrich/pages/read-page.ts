import type {Interpretation, Reply} from '../../../connectors/connector.ts';
import type {ConversationResult, SlowConversation} from '../../../connectors/http/converse.ts';
import {nonsenseUrl} from '../../../connectors/pages/soft-404.ts';
import {needsNonsenseCheck} from '../../../connectors/pages/verdicts/judge-page.ts';
import type {Judgement, PageCheck} from '../../../connectors/pages/verdicts/verdict.ts';
import {crawl} from '../../../connectors/providers/site/open-page.ts';
import type {Errand} from '../requests/ledger.ts';
import {type Caller, send} from '../requests/send.ts';
import {type Asking, askForPage, STOPPED} from './ask-for-page.ts';
import {judgeApart} from './off-thread.ts';
import {sharedReads} from './shared-reads.ts';
import {keepSnapshot} from './snapshots.ts';

export type PageRequest = Asking & {
  claimedTitle?: string;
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

export function interpretationOf(url: string, {verdict, reason, cause, title}: Judgement): Interpretation {
  const notes = [`Verdict: ${verdict}.`];
  if (verdict === 'dead') return {outcome: 'not_found', reason, notes, items: []};
  if (verdict !== 'unchecked') return {outcome: 'found', reason, notes, items: [{url, title: title ?? ''}]};
  const advice = 'This proves nothing. Check it again later, or open it and set the verdict yourself.';
  return {outcome: cause === 'throttled' ? 'rate_limited' : 'error', reason, cause, advice, notes, items: []};
}

/** Gives a page's snapshot and verdict. Never call it in a transaction. */
export async function readPage(caller: Caller, errand: Errand, page: PageRequest): Promise<ReadPage> {
  const {url, claimedTitle, isSuspect, since = Date.now()} = page;
  const check: PageCheck = {url, claimedTitle, reply: STOPPED};
  let judgement: Judgement | undefined;

  async function* conversation(): SlowConversation {
    [check.reply, judgement] = yield* askForPage(page, reply => judgeApart({...check, reply}));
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
