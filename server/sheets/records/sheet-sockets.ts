import {type WebSocket, WebSocketServer} from 'ws';
import {HEARTBEAT_MS} from '../../../zero-schema/sheets/team/presence.ts';
import {createAuth} from '../../core/accounts/auth.ts';
import {identify} from '../../core/accounts/identify.ts';
import {refuse, type SocketEndpoint, type Upgrade} from '../../core/http/listen.ts';
import type {Services} from '../../core/services.ts';

const MOST_TABS_EACH = 30;
export const POLICY_VIOLATION = 1008;

export type Seat = {workspaceId: string; sheetId: string; userId: string};

type Tab = {userId: string; cookie: string; hasAnswered: boolean};

/** Sockets that each belong to one sheet, whose id follows the prefix. Each is dropped once it is silent or signed out. */
export function sheetSockets(
  services: Services,
  {prefix, maxPayload}: {prefix: string; maxPayload: number},
  opened: (socket: WebSocket, seat: Seat) => void,
): SocketEndpoint {
  const {sql, log} = services;
  const auth = createAuth(services);
  const server = new WebSocketServer({noServer: true, clientTracking: false, maxPayload});
  const tabs = new Map<WebSocket, Tab>();
  const warn = (error: unknown): void => log.warn({err: error}, 'a sheet’s socket failed');

  const heartbeat = setInterval(() => {
    for (const [socket, tab] of tabs) {
      // As when its laptop was closed.
      if (!tab.hasAnswered) socket.terminate();
      tab.hasAnswered = false;
      if (socket.readyState === socket.OPEN) socket.ping();
      identify(services, auth, new Headers({cookie: tab.cookie})).then(known => known || socket.terminate(), warn);
    }
  }, HEARTBEAT_MS);

  async function admit({request, socket, head, identity: {userId, workspaceId}}: Upgrade): Promise<void> {
    const sheetId = request.url?.slice(prefix.length) ?? '';
    const sheets = await sql`select from sheets where id = ${sheetId} and workspace_id = ${workspaceId}`;
    if (sheets.length === 0) return refuse(socket, 404);
    if ([...tabs.values()].filter(tab => tab.userId === userId).length >= MOST_TABS_EACH) return refuse(socket, 429);
    server.handleUpgrade(request, socket, head, accepted => {
      const tab = {userId, cookie: request.headers.cookie ?? '', hasAnswered: true};
      tabs.set(accepted, tab);
      accepted.on('pong', () => Object.assign(tab, {hasAnswered: true})).on('close', () => tabs.delete(accepted));
      // After an error, such as a message that is too large, ws closes the socket itself.
      accepted.on('error', () => {});
      opened(accepted, {workspaceId, sheetId, userId});
    });
  }

  return {
    accept: upgrade =>
      void admit(upgrade).catch(error => {
        warn(error);
        upgrade.socket.destroy();
      }),
    async close() {
      clearInterval(heartbeat);
      for (const socket of tabs.keys()) socket.terminate();
    },
  };
}
