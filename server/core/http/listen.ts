import {once} from 'node:events';
import {createServer, type IncomingMessage, STATUS_CODES} from 'node:http';
import type {AddressInfo} from 'node:net';
import type {Duplex} from 'node:stream';
import {getRequestListener} from '@hono/node-server';
import type {Identity} from '../../../zero-schema/core/accounts/roles.ts';
import {createAuth} from '../accounts/auth.ts';
import {identify} from '../accounts/identify.ts';
import {SIGNED_OUT_CHANNEL} from '../accounts/sign-out.ts';
import type {Services} from '../services.ts';
import {createApp} from './app.ts';
import {isOwnOrigin} from './origin.ts';

export type Upgrade = {request: IncomingMessage; socket: Duplex; head: Buffer; identity: Identity};

export type SocketEndpoint = {accept(upgrade: Upgrade): void; close(): Promise<void>};

declare module '../feature.ts' {
  interface Feature {
    /** WebSockets under a path prefix. The origin and the session have been checked. */
    socket?: {
      prefix: string;
      open(services: Services): Promise<SocketEndpoint>;
    };
  }
}

export const refuse = (socket: Duplex, status: number): void =>
  void socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);

export async function listen(services: Services): Promise<{port: number; close(): Promise<void>}> {
  const {settings, features, log} = services;
  const auth = createAuth(services);
  const server = createServer(getRequestListener(createApp(services, auth).fetch));
  const endpoints = await Promise.all(
    features.flatMap(({socket}) => socket ?? []).map(async ({prefix, open}) => ({prefix, ...(await open(services))})),
  );
  endpoints.sort((a, b) => b.prefix.length - a.prefix.length);

  /** Each with its person, once they are known. */
  const sockets = new Map<Duplex, string | undefined>();

  async function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    const endpoint = endpoints.find(({prefix}) => request.url?.startsWith(prefix));
    if (!endpoint) return refuse(socket, 404);
    const {origin, host, cookie = ''} = request.headers;
    if (!isOwnOrigin(settings, origin, host)) return refuse(socket, 403);
    const identity = await identify(services, auth, new Headers({cookie}));
    if (!identity) return refuse(socket, 401);
    if (socket.destroyed) return;
    sockets.set(socket, identity.userId);
    endpoint.accept({request, socket, head, identity});
  }

  const signOuts = await services.sql.listen(SIGNED_OUT_CHANNEL, userId => {
    for (const [socket, ownerId] of sockets) if (ownerId === userId) socket.destroy();
  });
  server.on('upgrade', (request, socket, head) => {
    sockets.set(socket, undefined);
    socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
    upgrade(request, socket, head).catch(error => {
      log.warn({err: error}, 'could not open a socket');
      refuse(socket, 503);
    });
  });

  await once(server.listen(settings.PORT, settings.HOST), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      await Promise.all(endpoints.map(endpoint => endpoint.close()));
      await signOuts.unlisten();
      for (const socket of sockets.keys()) socket.destroy();
      server.close().closeAllConnections();
    },
  };
}
