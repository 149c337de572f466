import {
  HEARTBEAT_MS,
  type Peer,
  PRESENCE_PATH,
  type PresenceMessage,
  type Whereabouts,
} from '../../../zero-schema/sheets/team/presence.ts';
import {keepSocket} from '../../core/sync/keep-socket.ts';
import {peers} from './presence.ts';

const SEND_GAP_MS = 40;

export type PresenceLink = {
  /** This tab's place has changed. */
  moved(): void;
  close(): void;
};

/** Tells colleagues where this tab is, and keeps `peers` up to date. It reconnects until it is closed. */
export function openPresenceLink(sheetId: string, ownUserId: string, place: () => Whereabouts): PresenceLink {
  const heard = new Map<string, {peer: Peer; at: number}>();
  const show = (): void => peers.set([...heard.values()].map(({peer}) => peer));
  let isDue = false;

  function moved(): void {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      socket.send(place());
    }, SEND_GAP_MS);
  }

  function hear(message: PresenceMessage): void {
    if ('gone' in message) heard.delete(message.gone);
    else if (message.peer.userId !== ownUserId) heard.set(message.peer.id, {peer: message.peer, at: Date.now()});
    show();
  }

  function closed(): void {
    heard.clear();
    show();
  }
  const socket = keepSocket(`${PRESENCE_PATH}${sheetId}`, {opened: moved, heard: hear, closed});

  // A server that dies cannot say that its tabs have gone.
  const sweep = setInterval(() => {
    for (const [id, {at}] of heard) if (Date.now() - at > 3 * HEARTBEAT_MS) hear({gone: id});
  }, HEARTBEAT_MS);

  return {
    moved,
    close() {
      clearInterval(sweep);
      socket.close();
    },
  };
}
