import {HEARTBEAT_MS, MAX_MESSAGE_BYTES, PRESENCE_PATH} from '../../../zero-schema/sheets/team/presence.ts';
import type {SocketEndpoint} from '../../core/http/listen.ts';
import type {Services} from '../../core/services.ts';
import {sheetSockets} from '../records/sheet-sockets.ts';
import {type Broadcast, broadcast, PRESENCE_CHANNEL} from './presence-channel.ts';
import {Tab} from './presence-tab.ts';

/** Relays places between the tabs on a sheet. It stores nothing, and every place goes by way of Postgres. */
export async function openPresence(services: Services): Promise<SocketEndpoint> {
  const {sql, log} = services;
  const rooms = new Map<Tab, string>();
  const publish = (what: Broadcast): Promise<void> =>
    broadcast(sql, what).catch(error => log.warn({err: error}, 'presence failed'));

  const listener = await sql.listen(PRESENCE_CHANNEL, payload => {
    const what: Broadcast = JSON.parse(payload);
    for (const [tab, room] of rooms) {
      if (room !== what.room) continue;
      if (what.kind === 'hello') void tab.announce();
      else tab.hear(what.message);
    }
  });
  const heartbeat = setInterval(() => {
    for (const tab of rooms.keys()) void tab.announce();
  }, HEARTBEAT_MS);

  const sockets = sheetSockets(services, {prefix: PRESENCE_PATH, maxPayload: MAX_MESSAGE_BYTES}, (socket, seat) => {
    const room = `${seat.workspaceId}/${seat.sheetId}`;
    const tab = new Tab(socket, seat.userId, message => publish({kind: 'message', room, message}));
    rooms.set(tab, room);
    socket.on('close', () => rooms.delete(tab));
    void publish({kind: 'hello', room});
  });

  return {
    accept: sockets.accept,
    async close() {
      clearInterval(heartbeat);
      await Promise.all([sockets.close(), listener.unlisten()]);
    },
  };
}
