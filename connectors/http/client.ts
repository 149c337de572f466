import {addAbortListener} from 'node:events';
import {setTimeout as sleep} from 'node:timers/promises';
import {bareHost} from '../../zero-schema/core/links/url-key.ts';
import type {HttpReply, OutboundRequest, Reply} from '../connector.ts';
import {chromiumIn} from './chromium.ts';
import {drawPage} from './draw.ts';
import {explainError, failed, isReset, stopped} from './failure.ts';
import {DEFAULT_LIMITS, type HttpLimits} from './limits.ts';
import {createMemoryPace, type Pace} from './pace.ts';
import {cookieCarrier, nextHop, sendableUrl} from './redirect.ts';
import {createRobotsCheck, ROBOTS_BYTES} from './robots.ts';
import {placeKey, requestHeaders, userAgent} from './show-request.ts';
import {type Slots, UNLIMITED} from './slots.ts';
import {createTransport, type Hop, isRedirect, type TransportOptions} from './transport.ts';

export type HttpClientOptions = TransportOptions & {contact?: string; pace?: Pace; limits?: Partial<HttpLimits>};
export type SendOptions = {
  key?: string;
  signal?: AbortSignal;
  /** Limits how many requests are out at once. One that is only waiting for its site to rest holds none. */
  slots?: Slots;
};

export type HttpClient = {
  /** The operator's contact, as the User-Agent carries it. */
  contact?: string;
  /** Network trouble comes back as a failed request; it is never thrown. */
  send(request: OutboundRequest, options?: SendOptions): Promise<Reply>;
  close(): Promise<void>;
};

/** The same client, with a workspace's own contact in its User-Agent. */
export const withContact = (client: HttpClient, contact: string): Pick<HttpClient, 'send' | 'contact'> => ({
  contact,
  send: (request, options) =>
    client.send({...request, headers: {'user-agent': userAgent(contact), ...request.headers}}, options),
});

/** Stops waiting for work that others share or that cannot be interrupted, such as a name lookup. */
function orAbort<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

/** Throws at once when the allow list or a proxy variable cannot be read. */
export function createHttpClient(options: HttpClientOptions): HttpClient {
  const {contact, pace = createMemoryPace()} = options;
  const limits = {...DEFAULT_LIMITS, ...options.limits};
  const transport = createTransport(options, limits);
  const checkRobots = createRobotsCheck(
    (url, slots) => follow({method: 'GET', url: url.href, purpose: 'robots.txt'}, {slots}, ROBOTS_BYTES),
    limits,
  );

  /** When each site that this process has just asked may be asked again. */
  const restsUntil = new Map<string, number>();

  /** The turn is booked only once a slot is held, or the wait for one could bring two requests together. */
  async function inTurn(
    {site, intervalMs}: {site: string; intervalMs: number},
    {signal, slots = UNLIMITED}: SendOptions,
    ask: () => Promise<Reply>,
  ): Promise<Reply> {
    const restMs = (restsUntil.get(site) ?? 0) - performance.now();
    if (restMs > 0) await sleep(restMs, undefined, {signal});
    return slots(async () => {
      await pace(site, intervalMs, signal);
      const now = performance.now();
      for (const [other, time] of restsUntil) if (time <= now) restsUntil.delete(other);
      restsUntil.set(site, now + intervalMs);
      return ask();
    });
  }

  /** A kept-alive connection may close just as it is used, so a reset is tried again where that can cost nothing. */
  async function attempt(hop: Hop, signal: AbortSignal, mayRetry: boolean, cutAt?: number): Promise<HttpReply> {
    try {
      return await orAbort(transport.exchange(hop, signal, cutAt), signal);
    } catch (error) {
      if (mayRetry && !signal.aborted && isReset(error)) return attempt(hop, signal, false, cutAt);
      throw error;
    }
  }

  async function follow(request: OutboundRequest, sendOptions: SendOptions, cutAt?: number): Promise<Reply> {
    const {key, signal, slots = UNLIMITED} = sendOptions;
    const start = sendableUrl(request.url);
    if (!start)
      return failed('bad-input', 'Only http and https addresses, with no user name or password, can be read.');
    let hop: Hop = {method: request.method, url: start, headers: requestHeaders(request, contact), body: request.body};
    let keyPlace = key ? request.key : undefined;
    const timeoutMs = request.timeoutMs ?? limits.timeoutMs;
    const paced = new Set<string>();
    const {origin} = start;
    let spentMs = 0;
    const carryCookies = cookieCarrier();

    async function ask(): Promise<Reply> {
      if (signal?.aborted) return stopped();
      if (hop.url.origin !== origin) keyPlace = undefined;
      const keyed = placeKey({url: hop.url.href, headers: hop.headers}, keyPlace, key?.trim() ?? '');
      const deadline = AbortSignal.timeout(Math.max(0, Math.ceil(timeoutMs - spentMs)));
      const began = performance.now();
      try {
        const sent = {...hop, url: new URL(keyed.url), headers: keyed.headers, connectMs: request.connectMs};
        const mayRetry = request.method === 'GET' && !request.key;
        return await attempt(sent, signal ? AbortSignal.any([signal, deadline]) : deadline, mayRetry, cutAt);
      } catch (error) {
        if (signal?.aborted) return stopped();
        if (!deadline.aborted) return explainError(error, hop.url);
        return failed('timeout', `${hop.url.host} did not finish answering within ${timeoutMs / 1000} s.`);
      } finally {
        spentMs += performance.now() - began;
      }
    }

    /** Waits for the site's leave and its turn. A redirect within one site does not queue again. */
    async function askPolitely(): Promise<Reply> {
      const leave = await orAbort(checkRobots(hop.url, slots), signal);
      if (!leave.ok) return leave;
      const site = bareHost(hop.url.host);
      if (transport.isSample(hop.url) || paced.has(site)) return slots(ask);
      paced.add(site);
      return inTurn({site, intervalMs: Math.max(limits.paceMs, leave.crawlDelayMs)}, sendOptions, ask);
    }

    for (let redirects = 0; redirects <= limits.maxRedirects; redirects++) {
      const reply = await (request.crawl ? askPolitely() : slots(ask));
      if (!reply.ok) return reply;
      if (!isRedirect(reply)) return {...reply, url: hop.url.href};
      const next = nextHop(hop, reply, request.key, key);
      if ('ok' in next) return next;
      hop = request.crawl ? carryCookies(reply, next) : next;
    }
    return failed('redirect-loop', `${start.host} was still redirecting after ${limits.maxRedirects} redirects.`);
  }

  async function send(request: OutboundRequest, sendOptions: SendOptions = {}): Promise<Reply> {
    try {
      sendOptions.signal?.throwIfAborted();
      if (!request.draw) return await follow(request, sendOptions);
      const {signal} = sendOptions;
      const relay = (asked: OutboundRequest): Promise<Reply> =>
        send({...asked, headers: {...request.headers, ...asked.headers}}, {signal});
      return await orAbort(drawPage(chromiumIn(options.env ?? {}), request.url, relay), signal);
    } catch (error) {
      if (sendOptions.signal?.aborted) return stopped();
      throw error;
    }
  }

  return {contact, send, close: transport.close};
}
