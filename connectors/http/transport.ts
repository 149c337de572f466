import {Agent, type Dispatcher, EnvHttpProxyAgent, interceptors} from 'undici';
import type {HttpReply} from '../connector.ts';
import {parseAllowList, plainHost} from './addresses.ts';
import {RequestFailure} from './failure.ts';
import {guardedConnector, guardUrl} from './guard.ts';
import type {HttpLimits} from './limits.ts';

export type SampleRoute = {port: number; owns(host: string): boolean};
export type Environment = Record<string, string | undefined>;

/** One request on the wire. */
export type Hop = {method: 'GET' | 'POST'; url: URL; headers: Record<string, string>; body?: string};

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

async function readBody(body: AsyncIterable<Buffer>, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  return Buffer.concat(chunks);
}

const joinHeaders = (headers: Dispatcher.ResponseData['headers']): Record<string, string> =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, [value].flat().join(', ')]));

export function createTransport(
  {allowHosts, env = {}, sample}: {allowHosts: string; env?: Environment; sample?: SampleRoute},
  limits: HttpLimits,
): Transport {
  const allows = parseAllowList(allowHosts);
  const [httpProxy, httpsProxy] = [proxySetting(env, 'HTTP_PROXY'), proxySetting(env, 'HTTPS_PROXY')];
  // The client's one deadline covers headers and body, so undici's own timers are off.
  const common = {allowH2: false, headersTimeout: 0, bodyTimeout: 0, connectTimeout: limits.connectMs};
  const outside = new EnvHttpProxyAgent({
    ...common,
    httpProxy,
    httpsProxy,
    noProxy: env.no_proxy || env.NO_PROXY || '',
    connect: guardedConnector(allows, limits.connectMs),
  });
  const loopback = new Agent(common);
  const decompressing = outside.compose(interceptors.decompress({skipErrorResponses: false, maxSize: limits.maxBytes}));
  const isSample = (url: URL): boolean => sample?.owns(plainHost(url.hostname)) ?? false;

  function dispatch({method, url, headers, body}: Hop, signal: AbortSignal): Promise<Dispatcher.ResponseData> {
    const request = {method, path: url.pathname + url.search, headers, body, signal};
    if (isSample(url)) {
      const routed = {...headers, host: url.host};
      return loopback.request({...request, origin: `http://127.0.0.1:${sample?.port}`, headers: routed});
    }
    guardUrl(url, allows, Boolean(httpProxy || httpsProxy));
    return decompressing.request({...request, origin: url.origin});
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
    const body = await readBody(response.body, cutAt ?? limits.maxBytes);
    if (cutAt === undefined && body.length > limits.maxBytes) {
      throw new RequestFailure('too-large', `The reply from ${hop.url.host} is larger than Winnow reads.`);
    }
    return {...head, body: body.subarray(0, cutAt)};
  }

  async function close(): Promise<void> {
    await Promise.all([outside.destroy(), loopback.destroy()]);
  }

  return {isSample, exchange, close};
}
