import type {Measure} from '../../../zero-schema/sheets/filters/measure.ts';
import {
  type Answers,
  type Question,
  WINDOW_PATH,
  type WindowNews,
  type WindowRequest,
} from '../../../zero-schema/sheets/records/window.ts';
import {keepSocket} from '../../core/sync/keep-socket.ts';
import {Store} from '../../core/widgets/store.ts';

const NO_LINK = 'That needs rows beyond the screen, and the connection has dropped. Try again when it is back.';
/** A count that nothing shows any more is remembered, so that it is there at once if it is shown again. */
const MOST_REMEMBERED = 300;

type Count = {id: number; measure: Measure; value: Store<number | undefined>; users: number};
type Asker = {resolve(answer: unknown): void; reject(error: Error): void};

/** The browser's line to the server that keeps its view: for the order of rows, counts and questions. */
export class WindowLink {
  readonly isOpen = new Store(false);
  /** True once the server has said anything on this connection. */
  readonly isAnswered = new Store(false);
  readonly #counts = new Map<string, Count>();
  readonly #askers = new Map<number, Asker>();
  #socket: ReturnType<typeof keepSocket> | undefined;
  #lastId = 0;
  #countsAreDue = false;

  /** `opened` says afresh all that is wanted, since the server may be another. */
  connect(sheetId: string, opened: () => void, hear: (news: WindowNews) => void): () => void {
    const socket = keepSocket<WindowNews>(`${WINDOW_PATH}${sheetId}`, {
      opened: () => {
        opened();
        this.isOpen.set(true);
        this.#watchSoon();
      },
      heard: news => {
        this.isAnswered.set(true);
        if (news.kind === 'counts') this.#takeCounts(new Map(news.counts));
        else if (news.kind === 'answer') this.#takeAnswer(news);
        else hear(news);
      },
      closed: () => {
        this.isOpen.set(false);
        this.isAnswered.set(false);
        for (const id of this.#askers.keys()) this.#takeAnswer({id, problem: NO_LINK});
      },
    });
    this.#socket = socket;
    return socket.close;
  }

  send(request: WindowRequest): void {
    this.#socket?.send(request);
  }

  /** It is refused without a connection, since what follows from an answer must not happen much later. */
  ask<Asked extends Question>(question: Asked): Promise<Answers[Asked['what']]> {
    if (!this.isOpen.get()) return Promise.reject(new Error(NO_LINK));
    const id = ++this.#lastId;
    this.send({kind: 'ask', id, question});
    return new Promise((resolve, reject) => this.#askers.set(id, {resolve, reject}));
  }

  /** `key` is a measure as JSON. */
  countOf(key: string): number | undefined {
    return this.#counts.get(key)?.value.get();
  }

  subscribeToCount(key: string, listener: () => void): () => void {
    const count = this.#counts.get(key) ?? {
      id: ++this.#lastId,
      measure: JSON.parse(key),
      value: new Store<number | undefined>(undefined),
      users: 0,
    };
    this.#counts.set(key, count);
    if (count.users++ === 0) this.#watchSoon();
    const unsubscribe = count.value.subscribe(listener);
    return () => {
      unsubscribe();
      if (--count.users === 0) this.#watchSoon();
    };
  }

  /** Together, so that the server reads the sheet once for all of them. */
  #watchSoon(): void {
    if (this.#countsAreDue) return;
    this.#countsAreDue = true;
    setTimeout(() => {
      this.#countsAreDue = false;
      const unused = [...this.#counts].filter(([, {users}]) => users === 0);
      for (const [key] of unused.slice(0, -MOST_REMEMBERED)) this.#counts.delete(key);
      const watched = [...this.#counts.values()].filter(({users}) => users > 0);
      this.send({kind: 'count', measures: watched.map(({id, measure}) => [id, measure])});
    });
  }

  #takeCounts(news: ReadonlyMap<number, number>): void {
    for (const {id, value} of this.#counts.values()) if (news.has(id)) value.set(news.get(id));
  }

  #takeAnswer({id, answer, problem}: {id: number; answer?: unknown; problem?: string}): void {
    const asker = this.#askers.get(id);
    this.#askers.delete(id);
    if (problem) asker?.reject(new Error(problem));
    else asker?.resolve(answer);
  }
}
