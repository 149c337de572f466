import {WebSocketServer} from 'ws';
import {HEARTBEAT_MS, MAX_MESSAGE_BYTES, PRESENCE_PATH} from '../../../zero-schema/sheets/team/presence.ts';
import {createAuth} from '../../core/accounts/auth.ts';
import {identify} from '../../core/accounts/identify.ts';
import type {Upgrade} from '../../core/http/listen.ts';
import type {Services} from '../../core/services.ts';
import {type Broadcast, broadcast, PRESENCE_CHANNEL} from './presence-channel.ts';
import {Tab} from './presence-tab.ts';

const MOST_TABS_EACH = 30;

/** Relays places between the tabs on a sheet. It stores nothing, and every place goes by way of Postgres. */
export async function openPresence(
  services: Services,
): Promise<{accept(upgrade: Upgrade): void; close(): Promise<void>}> {
  const {sql, log} = services;
  const auth = createAuth(services);
  const server = new WebSocketServer({noServer: true, clientTracking: false, maxPayload: MAX_MESSAGE_BYTES});
  const tabs = new Set<Tab>();
  const warn = (error: unknown): void => log.warn({err: error}, 'presence failed');
  const publish = (what: Broadcast): Promise<void> => broadcast(sql, what).catch(warn);

  const listener = await sql.listen(PRESENCE_CHANNEL, payload => {
    const what: Broadcast = JSON.parse(payload);
    for (const tab of tabs) {
      if (tab.seat.room !== what.room) continue;
      if (what.kind === 'hello') void tab.announce();
      else tab.hear(what.message);
    }
  });
  async function recheck(tab: Tab): Promise<void> {
    if (!(await identify(services, auth, new Headers({cookie: tab.seat.cookie})))) tab.drop();
  }
  const heartbeat = setInterval(() => {
    for (const tab of tabs) {
      tab.beat();
      recheck(tab).catch(warn);
    }
  }, HEARTBEAT_MS);

  async function admit({request, socket, head, identity: {userId, workspaceId}}: Upgrade): Promise<void> {
    const refuse = (status: string): void => void socket.end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`);
    const sheetId = request.url?.slice(PRESENCE_PATH.length) ?? '';
    const sheets = await sql`select from sheets where id = ${sheetId} and workspace_id = ${workspaceId}`;
    if (sheets.length === 0) return refuse('404 Not Found');
    if ([...tabs].filter(tab => tab.seat.userId === userId).length >= MOST_TABS_EACH) {
      return refuse('429 Too Many Requests');
    }
    server.handleUpgrade(request, socket, head, opened => {
      const room = `${workspaceId}/${sheetId}`;
      const seat = {room, userId, cookie: request.headers.cookie ?? ''};
      const tab = new Tab(opened, seat, message => publish({kind: 'message', room, message}));
      tabs.add(tab);
      opened.on('close', () => tabs.delete(tab));
      void publish({kind: 'hello', room});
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
      for (const tab of tabs) tab.drop();
      await Promise.all([listener.unlisten()]);
    },
  };
}
