import type {Exchange, ShownRequest} from '../../zero-schema/enrich/fires/receipt.ts';
import type {FailureCause} from '../../zero-schema/sheets/targets/outcome.ts';
import type {Conversation, Interpretation, OutboundRequest, Reply} from '../connector.ts';
import type {HttpClient, SendOptions} from './client.ts';
import {createMask, type Mask} from './mask.ts';
import {rawTexts, storable} from './raw-text.ts';
import {showRequest} from './show-request.ts';

export const MAX_REQUESTS = 40;

/** Answers a request from a read made for another fire, or else calls `send`. So one homepage serves every pack. */
export type Reuse = (request: OutboundRequest, send: () => Promise<Reply>) => Promise<Reply>;

export type ConversationOptions = SendOptions & {
  client: Pick<HttpClient, 'send' | 'contact'>;
  /** Used only for GET requests without a key. */
  reuse?: Reuse;
  /** Called before each request that is really sent. What it throws reaches the caller. */
  beforeSend?: (request: OutboundRequest) => Promise<void>;
};

export type ConversationResult = {
  interpretation: Interpretation;
  exchanges: Exchange[];
  /** The whole body of each exchange, masked, or null where no reply arrived. */
  bodies: (Uint8Array | null)[];
  ms: number;
};

export type NextStep = IteratorResult<OutboundRequest, Interpretation>;

/** A conversation whose steps take time, such as one that is held in another thread. */
export type SlowConversation = AsyncGenerator<OutboundRequest, Interpretation, Reply>;

type Turn = {request: OutboundRequest; reply: Reply; ms: number; reused: boolean};

const error = (cause: FailureCause, reason: string, advice: string): Interpretation => ({
  outcome: 'error',
  cause,
  reason,
  advice,
  items: [],
});
const fault = (reason: string): Interpretation =>
  error('internal', reason, 'This is a fault in Winnow. Try another connector, and report it with this receipt.');

export function advance(conversation: Conversation, reply?: Reply): NextStep {
  try {
    return reply ? conversation.next(reply) : conversation.next();
  } catch (thrown) {
    const why = thrown instanceof Error ? thrown.message : String(thrown);
    return {done: true, value: fault(`The connector failed: ${why.slice(0, 300)}`)};
  }
}

/** A copy of plain data with every string in it, property names included, passed through `change`. */
function mapText<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map(each => mapText(each, change)) as T;
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [change(name), mapText(each, change)])) as T;
}

function maskReply(reply: Reply, mask: Mask): Reply {
  if (!reply.ok) return {...reply, message: mask.text(reply.message)};
  return {
    ...reply,
    url: mask.text(reply.url),
    headers: mapText(reply.headers, mask.text),
    body: mask.bytes(reply.body),
  };
}

async function takeTurn(request: OutboundRequest, options: ConversationOptions, mask: Mask): Promise<Turn> {
  let ms: number | undefined;
  async function send(): Promise<Reply> {
    await options.beforeSend?.(request);
    const began = performance.now();
    const reply = await options.client.send(request, {key: options.key, signal: options.signal, slots: options.slots});
    ms = Math.round(performance.now() - began);
    return maskReply(reply, mask);
  }
  const reuse = request.method === 'GET' && !request.key ? options.reuse : undefined;
  const reply = await (reuse ? reuse(request, send) : send());
  return {request, reply, ms: ms ?? 0, reused: ms === undefined};
}

function toExchanges(turns: Turn[], contact: string | undefined, clean: (text: string) => string): Exchange[] {
  const texts = rawTexts(turns.map(({reply}) => (reply.ok ? reply : null)));
  return turns.map(({request, reply, ms, reused}, index) => {
    const moved = reply.ok && reply.url !== showRequest({...request, key: undefined}).url;
    const type = reply.ok ? reply.headers['content-type'] : undefined;
    return {
      request: mapText(showRequest(request, contact), clean),
      status: reply.ok ? reply.status : null,
      failure: reply.ok ? null : clean(reply.message),
      finalUrl: moved ? clean(reply.url) : null,
      contentType: type ? clean(type) : null,
      bytes: reply.ok ? reply.body.length : 0,
      ms,
      reused,
      raw: '',
      rawCut: false,
      ...texts[index],
    };
  });
}

/** The first request of a conversation, or its conclusion when it would send nothing. */
export function previewConversation(
  conversation: Conversation,
  contact?: string,
): {request: ShownRequest} | {interpretation: Interpretation} {
  const step = advance(conversation);
  return mapText(step.done ? {interpretation: step.value} : {request: showRequest(step.value, contact)}, storable);
}

/** Sends a connector's requests in turn. Neither the connector nor the result ever holds the key. */
export async function runConversation(
  conversation: Conversation | SlowConversation,
  options: ConversationOptions,
): Promise<ConversationResult> {
  const began = performance.now();
  const mask = createMask(options.key);
  const turns: Turn[] = [];

  const next = async (reply?: Reply): Promise<NextStep> =>
    Symbol.asyncIterator in conversation
      ? reply
        ? conversation.next(reply)
        : conversation.next()
      : advance(conversation, reply);

  async function conclude(): Promise<Interpretation> {
    let step = await next();
    while (!step.done) {
      if (options.signal?.aborted) return error('timeout', 'The fire was stopped before it finished.', 'Fire again.');
      if (turns.length === MAX_REQUESTS) return fault(`The connector asked for more than ${MAX_REQUESTS} requests.`);
      const turn = await takeTurn(step.value, options, mask);
      turns.push(turn);
      // A request that was stopped says nothing about the site, so the connector draws no conclusion from it.
      if (turn.reply.ok || !options.signal?.aborted) step = await next(turn.reply);
    }
    return step.value;
  }

  const clean = (text: string): string => mask.text(storable(text));
  const {outcome, cause, ...rest} = await conclude().finally(() => conversation.return(fault('It was cut short.')));
  return {
    interpretation: {outcome, ...(cause && {cause}), ...mapText(rest, clean)},
    exchanges: toExchanges(turns, options.client.contact, clean),
    bodies: turns.map(({reply}) => (reply.ok ? reply.body : null)),
    ms: Math.round(performance.now() - began),
  };
}
