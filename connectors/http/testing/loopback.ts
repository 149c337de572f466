import {once} from 'node:events';
import {createServer, type IncomingMessage, type RequestListener} from 'node:http';
import type {AddressInfo} from 'node:net';
import {onTestFinished} from 'vitest';
import type {OutboundRequest, Reply} from '../../connector.ts';
import {createHttpClient, type HttpClientOptions} from '../client.ts';

/** A server that lasts for one test and records what it is asked. */
export async function serve(listener: RequestListener, host = '127.0.0.1') {
  const seen: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    seen.push(request);
    listener(request, response);
  });
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const {port} = server.address() as AddressInfo;
  return {server, port, seen, origin: `http://${host}:${port}`, paths: () => seen.map(request => request.url)};
}

/** Knows "localhost" and the given names, so that no test asks a real resolver. */
export const resolverOf =
  (names: Record<string, string[]> = {}) =>
  async (hostname: string) => {
    const found = {localhost: ['127.0.0.1'], ...names}[hostname];
    if (!found) throw Object.assign(new Error('unknown name'), {code: 'ENOTFOUND', hostname});
    return found.map(address => ({address, family: 4}));
  };

export function testClient(options: Partial<HttpClientOptions> = {}) {
  const client = createHttpClient({allowHosts: '127.0.0.0/8', pace: async () => {}, resolve: resolverOf(), ...options});
  onTestFinished(() => client.close());
  return client;
}

export const get = (url: string, more: Partial<OutboundRequest> = {}): OutboundRequest => ({
  method: 'GET',
  url,
  purpose: 'test',
  ...more,
});

/** The body as text, or the cause of the failure. */
export const textOrCause = (reply: Reply) => (reply.ok ? Buffer.from(reply.body).toString() : reply.cause);
