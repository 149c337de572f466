import {ADDRCONFIG} from 'node:dns';
import {lookup} from 'node:dns/promises';
import {Agent, type Dispatcher, EnvHttpProxyAgent, Pool} from 'undici';
import type {HttpReply} from '../connector.ts';
import {parseAllowList, plainHost} from './addresses.ts';
import {readBody} from './body.ts';
import {siteConnector} from './connect.ts';
import {RequestFailure} from './failure.ts';
import {createProxyGuard, guardUrl, type Resolve} from './guard.ts';
import {createIntermediates} from './intermediates.ts';
import type {HttpLimits} from './limits.ts';
import {userAgent} from './show-request.ts';

type SampleRoute = {port: number; owns(host: string): boolean};
type Environment = Record<string, string | undefined>;

/** One request on the wire. */
export type Hop = {
  method: 'GET' | 'POST';
  url: URL;
  headers: Record<string, string>;
  body?: string;
  connectMs?: number;
};

export type Transport = {
  isSample(url: URL): boolean;
  /** Follows no redirect, and throws on failure. With `cutAt`, a longer body is cut there instead of refused. */
  exchange(hop: Hop, signal: AbortSignal, cutAt?: number): Promise<HttpReply>;
  close(): Promise<void>;
};

export const isRedirect = (reply: Pick<HttpReply, 'status' | 'headers'>): boolean =>
  [301, 302, 303, 307, 308].includes(reply.status) && Boolean(reply.headers.location);

function proxySetting(env: Environment, name: string): string {
  const value = (env[name.toLowerCase()] || env[name] || '').trim();
  const address = !value || value.includes('://') ? value : `http://${value}`;
  // The value is not quoted, because it may hold a password.
  if (address && !/^(?:https?|socks5?):$/.test(URL.parse(address)?.protocol ?? '')) {
    throw new Error(`${name} is not a proxy address. Write it like this: http://proxy.internal:3128`);
  }
  return address;
}

const CERTIFICATE_BYTES = 20_000;

/** Lists are joined. A repeated address is not a list, and a cookie may hold a comma. */
function joinHeader(name: string, values: (string | undefined)[]): string {
  if (name === 'location') return values[0] ?? '';
  if (name === 'content-type') return values.at(-1) ?? '';
  return values.join(name === 'set-cookie' ? '\n' : ', ');
}

const joinHeaders = (headers: Dispatcher.ResponseData['headers']): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, joinHeader(name, [value].flat())]));

const systemResolve: Resolve = hostname => lookup(hostname, {all: true, hints: ADDRCONFIG});

export type TransportOptions = {
  /** The text of WINNOW_ALLOW_HOSTS. */
  allowHosts: string;
  /** Read for the proxy variables. */
  env?: Environment;
  sample?: SampleRoute;
  resolve?: Resolve;
};

export function createTransport(
  {allowHosts, env = {}, sample, resolve = systemResolve}: TransportOptions,
  limits: HttpLimits,
): Transport {
  const guard = {allows: parseAllowList(allowHosts), resolve};
  const [httpProxy, httpsProxy] = [proxySetting(env, 'HTTP_PROXY'), proxySetting(env, 'HTTPS_PROXY')];
  const guardProxy = httpProxy || httpsProxy ? createProxyGuard(guard) : undefined;
  const intermediates = createIntermediates(async url => {
    const hop: Hop = {method: 'GET', url, headers: {'user-agent': userAgent()}};
    return (await exchange(hop, AbortSignal.timeout(limits.connectMs), CERTIFICATE_BYTES)).body;
  });
  // The client's one deadline covers headers and body, so undici's own timers are off.
  const common = {
    allowH2: false,
    headersTimeout: 0,
    bodyTimeout: 0,
    connectTimeout: limits.connectMs,
    maxHeaderSize: limits.maxHeaderBytes,
  };
  function openAgent(connectMs: number): Dispatcher {
    const direct = siteConnector(guard, intermediates, connectMs);
    const tunnels = /^http/.test(httpsProxy || httpProxy);
    return new EnvHttpProxyAgent({
      ...common,
      connectTimeout: connectMs,
      httpProxy,
      httpsProxy,
      noProxy: env.no_proxy || env.NO_PROXY || '',
      connect: direct,
      factory(origin, options: Pool.Options) {
        const {connect} = options;
        // The proxy opens the tunnel, and the site is then met as it would be directly.
        const isTunnel =
          tunnels && typeof connect === 'function' && connect !== direct && String(origin).startsWith('https:');
        const isProxy = [httpProxy, httpsProxy].some(proxy => URL.parse(proxy)?.origin === new URL(origin).origin);
        const own = isTunnel && !isProxy ? {connect: siteConnector(guard, intermediates, connectMs, connect)} : {};
        return new Pool(origin, {...common, ...options, ...own});
      },
    });
  }
  /** undici fixes the time to connect for a whole agent. */
  const agents = new Map([[limits.connectMs, openAgent(limits.connectMs)]]);
  const loopback = new Agent(common);
  const isSample = (url: URL): boolean => sample?.owns(plainHost(url.hostname)) ?? false;

  async function dispatch(
    {method, url, headers, body, connectMs = limits.connectMs}: Hop,
    signal: AbortSignal,
  ): Promise<Dispatcher.ResponseData> {
    const request = {method, path: url.pathname + url.search, headers, body, signal};
    if (isSample(url)) {
      const routed = {...headers, host: url.host};
      return loopback.request({...request, origin: `http://127.0.0.1:${sample?.port}`, headers: routed});
    }
    guardUrl(url, guard.allows, guardProxy !== undefined);
    await guardProxy?.(url);
    const outside = agents.get(connectMs) ?? openAgent(connectMs);
    agents.set(connectMs, outside);
    return outside.request({...request, origin: url.origin});
  }

  async function exchange(hop: Hop, signal: AbortSignal, cutAt?: number): Promise<HttpReply> {
    const response = await dispatch(hop, signal);
    const head = {
      ok: true,
      url: hop.url.href,
      status: response.statusCode,
      headers: joinHeaders(response.headers),
    } as const;
    if (isRedirect(head)) {
      // A short body is read away so that the connection can be used again; it is not waited for.
      response.body.dump({limit: 16_384, signal}).catch(() => {});
      return {...head, body: new Uint8Array()};
    }
    const encoding = head.headers['content-encoding'] ?? '';
    const body = await readBody(response.body, encoding, encoding ? limits.maxBytes : (cutAt ?? limits.maxBytes));
    if (cutAt === undefined && body.length > limits.maxBytes) {
      throw new RequestFailure('too-large', `The reply from ${hop.url.host} is larger than Winnow reads.`);
    }
    return {...head, body: body.subarray(0, cutAt)};
  }

  async function close(): Promise<void> {
    await Promise.all([...agents.values(), loopback].map(agent => agent.destroy()));
  }

  return {isSample, exchange, close};
}
