import {setTimeout as sleep} from 'node:timers/promises';
import * as v from 'valibot';
import type {WebSocket} from 'ws';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {type Peer, type PresenceMessage, WhereaboutsSchema} from '../../../zero-schema/sheets/team/presence.ts';
import {POLICY_VIOLATION} from '../records/sheet-sockets.ts';

const LEAST_GAP_MS = 40;
const MOST_UNSENT_BYTES = 1024 * 1024;

const Message = v.pipe(v.string(), v.parseJson(), WhereaboutsSchema);

/** One browser tab's socket. However fast it talks, only its latest place goes out, one at a time and in order. */
export class Tab {
  readonly id = randomId();
  readonly #userId: string;
  readonly #socket: WebSocket;
  readonly #publish: (message: PresenceMessage) => Promise<void>;
  #peer: Peer | undefined;
  #due = false;
  #sending = false;

  constructor(socket: WebSocket, userId: string, publish: (message: PresenceMessage) => Promise<void>) {
    this.#userId = userId;
    this.#socket = socket;
    this.#publish = publish;
    socket.on('message', data => this.#move(String(data)));
    socket.on('close', () => this.announce());
  }

  get #isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  #move(text: string): void {
    const place = v.safeParse(Message, text);
    if (place.success) this.#peer = {id: this.id, userId: this.#userId, place: place.output, at: Date.now()};
    else this.#socket.close(POLICY_VIOLATION, 'That is not a place in a sheet.');
    void this.announce();
  }

  /** Tells the room where this tab is, or that it has gone. */
  async announce(): Promise<void> {
    this.#due = true;
    if (this.#sending) return;
    this.#sending = true;
    while (this.#due && this.#peer) {
      this.#due = false;
      await this.#publish(this.#isOpen ? {peer: this.#peer} : {gone: this.id});
      await sleep(LEAST_GAP_MS);
    }
    this.#sending = false;
  }

  hear(message: PresenceMessage): void {
    if (this.#socket.bufferedAmount > MOST_UNSENT_BYTES) this.#socket.terminate();
    const isOwn = 'peer' in message && message.peer.id === this.id;
    if (this.#isOpen && !isOwn) this.#socket.send(JSON.stringify(message));
  }
}
