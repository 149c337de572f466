import type {Conversation, Interpretation, OutboundRequest, Reply} from '../../../connectors/connector.ts';
import {withContact} from '../../../connectors/http/client.ts';
import {
  type ConversationOptions,
  type ConversationResult,
  runConversation,
  type SlowConversation,
} from '../../../connectors/http/converse.ts';
import {failure} from '../../../connectors/providers/shared/failure.ts';
import {aMonthLater} from '../../../connectors/sample/later/header.ts';
import {CATALOGUE, type ConnectorId} from '../../../zero-schema/catalogue.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {priceOf} from '../../../zero-schema/enrich/fires/price.ts';
import type {FireInput} from '../../../zero-schema/enrich/fires/tables.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import type {Services} from '../../core/services.ts';
import {type Access, connectorInput, getContact} from '../connectors/accounts.ts';
import {converseApart} from '../pages/off-thread.ts';
import {isMonthLater} from '../sample/month-later.ts';
import {type Charge, commit, type Errand, reserveAgain, settle} from './ledger.ts';
import {awaitTurn, isDown, isSilence, laneOf, noteAnswer, pauseLane} from './turns.ts';

/** A job's `Attempt` is one. */
export type Caller = {services: Services; signal?: AbortSignal};

/** The connector that is asked. Its key, price and pace apply. Somebody's page or a webhook has none. */
export type Service = {connector: ConnectorId; access: Access; input: Pick<FireInput, 'website' | 'params'>};

export type SendingOptions = Pick<ConversationOptions, 'reuse' | 'slots'> & {service?: Service};

/** How long a throttled service is left alone when it does not say. */
export const USUAL_PAUSE_SECONDS = 10;

export const withoutRequests = (interpretation: Interpretation): ConversationResult => ({
  interpretation,
  exchanges: [],
  bodies: [],
  ms: 0,
});

/** What the service said it charged. Failing that, a request that may have arrived costs the most that it can. */
function costOf({credits}: Interpretation, last: Reply, price: number): number {
  if (last.ok) return credits ?? price;
  return last.unsent ? 0 : price;
}

async function record({services: {sql}}: Caller, charge: Charge, result: ConversationResult, credits: number) {
  const {outcome, cause = null, facts} = result.interpretation;
  if (charge.fireId && charge.credits === 0 && credits === 0) return;
  if (charge.fireId && outcome === 'rate_limited' && credits === 0) return reserveAgain(sql, charge.id);
  const {request, status = null} = result.exchanges.at(-1) ?? {};
  const receipt = {host: URL.parse(request?.url ?? '')?.host ?? '', status, cause, ms: result.ms};
  await settle(sql, charge, {credits, dollars: typeof facts?.cost === 'number' ? facts.cost : 0, receipt});
}

/**
 * The one way out. It waits for the service's turn, counts the cost against the caps, sends with the workspace's
 * contact, settles the cost and leaves a receipt. `interpretation.credits` is what was spent. A cap with no room gives
 * the cause "over-budget". It can take minutes, so never call it inside a transaction.
 */
export async function send(
  caller: Caller,
  errand: Errand,
  conversation: Conversation | SlowConversation,
  {service, ...options}: SendingOptions = {},
): Promise<ConversationResult> {
  const {services, signal} = caller;
  const {sql} = services;
  const lane = service && laneOf(service.connector, service.access, service.input);
  if (service && lane && errand.batchId && (await isDown(sql, lane))) {
    const reason = `${CATALOGUE[service.connector].label} is not answering, so it was not asked about this row.`;
    return withoutRequests({...failure('outage', reason, 'Retry once it is back.'), credits: 0});
  }

  const price = service ? priceOf(service.connector, service.input) : 0;
  const charge = {...errand, id: errand.fireId ?? randomId(), connector: service?.connector ?? null, credits: price};
  const contact = service?.access.contact ?? (await getContact(services, errand.workspaceId));
  const wire = withContact(services.http, contact);
  // A model may be given a site's pages. Reading them is not the model's turn, cost or failure.
  const isAside = ({crawl}: OutboundRequest): boolean => service?.connector === 'model' && crawl === true;
  let last: Reply | undefined;
  let result: ConversationResult;
  try {
    result = await runConversation(conversation, {
      ...options,
      signal,
      key: service?.access.key,
      async beforeSend(request) {
        if (isAside(request)) return;
        if (lane) await awaitTurn(sql, lane, signal);
        if (price > 0 && !last) await inTransaction(services, work => commit(work.sql, charge));
      },
      client: {
        contact,
        async send(request, sendOptions) {
          const isLater = request.url.includes('.example') && (await isMonthLater(sql, errand));
          const reply = await wire.send(isLater ? aMonthLater(request) : request, sendOptions);
          if (!isAside(request)) last = reply;
          return reply;
        },
      },
    });
  } catch (error) {
    if (!(error instanceof Refusal && error.code === 'limit')) throw error;
    return withoutRequests({...failure('over-budget', error.message), credits: 0});
  }

  const {interpretation} = result;
  const credits = last ? costOf(interpretation, last, price) : 0;
  if (last) await record(caller, charge, result, credits);
  if (last && lane && !signal?.aborted) {
    await noteAnswer(sql, lane, last);
    const seconds = interpretation.retryAfterSeconds ?? (errand.fireId ? USUAL_PAUSE_SECONDS : 0);
    if (interpretation.outcome === 'rate_limited' && seconds > 0) await pauseLane(sql, lane, seconds);
  }
  const isOutage = errand.batchId && lane?.isService && last && isSilence(last) && interpretation.outcome === 'error';
  return {...result, interpretation: {...interpretation, credits, ...(isOutage && {cause: 'outage'})}};
}

/** Sends all that one connector has to ask about one input. */
export function askConnector(
  caller: Caller,
  errand: Errand,
  service: Service & {input: FireInput},
  options?: Omit<SendingOptions, 'service'>,
): Promise<ConversationResult> {
  const conversation = converseApart({
    connector: service.connector,
    input: connectorInput(service.input, service.access),
  });
  return send(caller, errand, conversation, {...options, service});
}

/** Sends one request that belongs to no connector, such as to a webhook. Pages go through `readPage`. */
export async function sendRequest(
  caller: Caller,
  errand: Errand,
  request: OutboundRequest,
  options?: Omit<SendingOptions, 'service'>,
): Promise<ConversationResult & {reply: Reply}> {
  let reply: Reply = {ok: false, cause: 'timeout', message: 'The request was stopped before it finished.'};
  function* once(): Conversation {
    const got = yield request;
    reply = got;
    return got.ok ? {outcome: 'found', reason: 'It answered.', items: []} : failure(got.cause, got.message);
  }
  const result = await send(caller, errand, once(), options);
  return {...result, reply};
}
