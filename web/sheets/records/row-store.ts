import {withCell} from '../../../zero-schema/sheets/records/cell.ts';
import type {Row} from '../../../zero-schema/sheets/records/window.ts';
import {Store} from '../../core/widgets/store.ts';

export type {Row};

/** Postgres and Zero give a record's fields in different orders, and its cells in the same. */
const textOf = ({record: {position, cells, sources, assigneeId}, states}: Row): string =>
  JSON.stringify([position, cells, sources, assigneeId, states]);
const isSameRow = (a: Row, b: Row | undefined): boolean => b !== undefined && textOf(a) === textOf(b);

/** What sync has said of a record: its row, that it has gone, or that it knows of none. */
export type Synced = Row | 'gone' | 'unknown';

/**
 * The rows of the open sheet that something on screen wants. A cell follows its own row, so an edit repaints that row
 * alone. A row that came from the server by another way stands in until Zero has synced it.
 */
export class RowStore {
  /** True once the server has said how many records there are. */
  readonly loaded = new Store(false);
  /** True once the first screen of them has been painted, or there is none to paint. */
  readonly drawn = new Store(false);
  readonly size = new Store(0);
  /** Goes up when any record of the sheet changes, near the screen or not. */
  readonly changes = new Store(0);
  /** Goes up when a record comes to be wanted, or ceases to be. */
  readonly wishes = new Store(0);
  readonly #wanted = new Map<string, number>();
  readonly #synced = new Map<string, Synced>();
  readonly #standIns = new Map<string, Row>();
  /** The texts typed over each stand-in, by column. The server may send the row again before it has them. */
  readonly #typed = new Map<string, Map<string, string>>();
  readonly #listeners = new Set<(ids: ReadonlySet<string>) => void>();
  readonly #rowListeners = new Map<string, Set<() => void>>();

  get(id: string | null | undefined): Row | undefined {
    const synced = this.#synced.get(id ?? '');
    return typeof synced === 'object' ? synced : synced === 'gone' ? undefined : this.#standIns.get(id ?? '');
  }

  /** True for a record that is known to have been archived, merged or erased. */
  isGone(id: string): boolean {
    return this.#synced.get(id) === 'gone';
  }

  /** True once it is known that the sheet has no such record, as opposed to its not having come yet. */
  lacks(id: string): boolean {
    return this.#synced.has(id) && !this.get(id);
  }

  get wanted(): ReadonlyMap<string, unknown> {
    return this.#wanted;
  }

  /** Has these records synced until what it returns is called. */
  want(ids: readonly string[]): () => void {
    const count = (by: number): void => {
      const {size} = this.#wanted;
      for (const id of ids) {
        const users = (this.#wanted.get(id) ?? 0) + by;
        if (users > 0) this.#wanted.set(id, users);
        else this.#wanted.delete(id);
      }
      if (size !== this.#wanted.size) this.wishes.set(this.wishes.get() + 1);
    };
    count(1);
    return () => count(-1);
  }

  subscribe(listener: (ids: ReadonlySet<string>) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Also wants it. */
  subscribeToRow(id: string, listener: () => void): () => void {
    const listeners = this.#rowListeners.get(id) ?? new Set();
    this.#rowListeners.set(id, listeners.add(listener));
    const release = this.want([id]);
    return () => {
      release();
      listeners.delete(listener);
      if (listeners.size === 0) this.#rowListeners.delete(id);
    };
  }

  /** A record's row once it has come, or undefined if there is none. */
  async arrival(id: string): Promise<Row | undefined> {
    if (this.get(id) || this.lacks(id)) return this.get(id);
    const {promise, resolve} = Promise.withResolvers<void>();
    const stop = this.subscribeToRow(id, resolve);
    await promise;
    stop();
    return this.get(id);
  }

  sync(news: ReadonlyMap<string, Synced>): void {
    const changed = new Set<string>();
    for (const [id, synced] of news) {
      const old = this.get(id);
      // The same row again must not draw its cells again.
      const isSame = old !== undefined && typeof synced === 'object' && isSameRow(old, synced);
      if (!isSame && synced !== this.#synced.get(id)) changed.add(id);
      this.#synced.set(id, isSame ? old : synced);
      if (synced !== 'unknown') for (const rows of [this.#standIns, this.#typed]) rows.delete(id);
    }
    this.#tell(changed);
  }

  standIn(rows: readonly Row[]): void {
    const unsynced = rows.filter(({id}) => (this.#synced.get(id) ?? 'unknown') === 'unknown');
    const changed = unsynced.map(row => this.#asTyped(row)).filter(row => !isSameRow(row, this.#standIns.get(row.id)));
    for (const row of changed) this.#standIns.set(row.id, row);
    this.#tell(new Set(changed.map(({id}) => id)));
  }

  /** Zero can predict an edit only on a record that it holds. Until then, this shows what was typed. */
  showOnStandIn(recordId: string, columnId: string, text: string): void {
    const row = this.#standIns.get(recordId);
    if (!row) return;
    this.#typed.set(recordId, new Map(this.#typed.get(recordId)).set(columnId, text));
    this.standIn([row]);
  }

  /** Forgets every row that sync no longer keeps current. */
  keepOnly(ids: ReadonlySet<string>): void {
    for (const rows of [this.#synced, this.#standIns, this.#typed])
      for (const id of rows.keys()) if (!ids.has(id)) rows.delete(id);
  }

  #asTyped(row: Row): Row {
    let {record} = row;
    for (const [columnId, text] of this.#typed.get(row.id) ?? [])
      record = {...record, ...withCell(record, columnId, {text, source: null})};
    return {...row, record};
  }

  #tell(ids: ReadonlySet<string>): void {
    if (ids.size === 0) return;
    for (const listener of [...this.#listeners]) listener(ids);
    for (const id of ids) for (const listener of [...(this.#rowListeners.get(id) ?? [])]) listener();
  }
}
