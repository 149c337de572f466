import {setTimeout as sleep} from 'node:timers/promises';
import type {HttpReply, Interpretation} from '../../../connectors/connector.ts';
import type {ConversationResult, SlowConversation} from '../../../connectors/http/converse.ts';
import {createSlots, type Slots} from '../../../connectors/http/slots.ts';
import {failure} from '../../../connectors/providers/shared/failure.ts';
import {priceOf} from '../../../zero-schema/enrich/fires/price.ts';
import type {Fire} from '../../../zero-schema/schema.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {connectorInput, getAccess} from '../../enrich/connectors/accounts.ts';
import {converseApart} from '../../enrich/pages/off-thread.ts';
import {conditionsOf, headOf} from '../../enrich/pages/reread-page.ts';
import {send, withoutRequests} from '../../enrich/requests/send.ts';
import {askTurn, type Lane, laneOf} from '../../enrich/requests/turns.ts';
import type {PageReads} from './page-reads.ts';
import {errandFor, goOn, type Visit} from './visit.ts';

const LONGEST_WAIT_MS = 60_000;

/** `fresh` has the pages that could be asked for conditionally next time, and `replayed` those that had not changed. */
export type Asked = {result: ConversationResult; fresh: Map<string, HttpReply>; replayed: string[]};

/** Asks for a site's pages only if they have changed. For one that has not, the connector is given the kept copy. */
async function* conditionally(
  inner: SlowConversation,
  reads: PageReads,
  seen: Omit<Asked, 'result'>,
): SlowConversation {
  try {
    let step = await inner.next();
    while (!step.done) {
      const request = step.value;
      const isPage = request.crawl && !request.draw;
      const conditions = isPage ? conditionsOf(await reads.head(request.url)) : undefined;
      const reply = yield conditions ? {...request, headers: {...request.headers, ...conditions}} : request;
      const kept = conditions && reply.ok && reply.status === 304 ? await reads.reply(request.url) : undefined;
      if (kept) seen.replayed.push(request.url);
      if (isPage && reply.ok && reply.status === 200 && conditionsOf(headOf(reply))) seen.fresh.set(request.url, reply);
      step = await inner.next(kept ?? reply);
    }
    return step.value;
  } finally {
    await inner.return(failure('internal', 'It was cut short.'));
  }
}

/** Takes a step's price from the check's budget. False if there is no room, or it was paid for before a restart. */
function pay({attempt, check, record}: Visit, {packKey, stepId}: Fire, price: number): Promise<boolean> {
  const step = `${check.id} ${packKey} ${stepId}`;
  return inTransaction(attempt.services, async ({sql}) => {
    const taken = await sql`
      update checks set spent = spent + ${price} where id = ${check.id} and spent + ${price} <= budget
        and not exists (select from record_checks where record_id = ${record.id} and ${step} = any(charged))`;
    if (taken.count === 0) return false;
    await sql`update record_checks set charged = charged || ${step}::text where record_id = ${record.id}`;
    return true;
  });
}

const lines = new Map<string, Slots>();

/** Checks line up for a paced service one at a time, so that a click never waits behind them all. */
function inLine(
  visit: Visit,
  lane: Lane | undefined,
  ask: () => Promise<ConversationResult>,
): Promise<ConversationResult> {
  if (!lane?.isService || lane.paceMs === 0) return ask();
  const {services, signal} = visit.attempt;
  const line = lines.get(lane.key) ?? createSlots(1);
  lines.set(lane.key, line);
  return line(async () => {
    for (;;) {
      await goOn(visit);
      const waitMs = await inTransaction(services, ({sql}) => askTurn(sql, lane, false));
      if (waitMs === 0) return ask();
      if (waitMs > LONGEST_WAIT_MS) return withoutRequests(failure('throttled', 'The service has asked for a pause.'));
      await sleep(waitMs, undefined, {signal});
    }
  });
}

/** Sends a fire's requests without storing anything. Undefined for a paid one that the budget does not cover. */
export async function askStep(visit: Visit, reads: PageReads | undefined, fire: Fire): Promise<Asked | undefined> {
  const {attempt, sheet, check, reuse} = visit;
  const {connector, input} = fire;
  const price = priceOf(connector, input);
  if (price > 0 && !(await pay(visit, fire, price))) return undefined;
  const access = await inTransaction(attempt.services, work => getAccess(work, sheet, connector));
  const seen = {fresh: new Map<string, HttpReply>(), replayed: []};
  const result = await inLine(visit, laneOf(connector, access, input), () => {
    const asking = converseApart({connector, input: connectorInput(input, access)});
    const conversation = reads ? conditionally(asking, reads, seen) : asking;
    return send(attempt, errandFor(visit, price > 0), conversation, {service: {connector, access, input}, reuse});
  });
  const unspent = price - (result.interpretation.credits ?? 0);
  if (unspent !== 0) await attempt.services.sql`update checks set spent = spent - ${unspent} where id = ${check.id}`;
  await goOn(visit);
  return {result, ...seen};
}

export const hasFailed = ({outcome}: Interpretation): boolean => outcome === 'error' || outcome === 'rate_limited';
