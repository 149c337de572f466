import type {SheetRecord} from '../../../zero-schema/schema.ts';
import type {PackStates} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {Store} from '../../core/widgets/store.ts';

/** A record with its pulse states for the active bundle. It is replaced, never changed. */
export type Row = {id: string; record: SheetRecord; states: PackStates};

export type RowChanges = {
  ids: ReadonlySet<string>;
  /** The changed rows as they were. A new row is not among them. */
  before: readonly Row[];
  /** True when records came, went or moved. */
  reordered: boolean;
};

const NO_STATES: PackStates = {};

/** The rows of the open sheet. A cell follows its own row, so an edit repaints that row alone. */
export class RowStore {
  /** True once every record has arrived. */
  readonly loaded = new Store(false);
  /** True once the first screen of them has been painted, or there is none to paint. */
  readonly drawn = new Store(false);
  readonly size = new Store(0);
  readonly #rows = new Map<string, Row>();
  #states = new Map<string, PackStates>();
  readonly #listeners = new Set<(changes: RowChanges) => void>();
  readonly #rowListeners = new Map<string, Set<() => void>>();
  #changed = new Set<string>();
  #before: Row[] = [];
  #reordered = false;
  #bundleKey: string | undefined;

  get(id: string | null | undefined): Row | undefined {
    return id ? this.#rows.get(id) : undefined;
  }

  all(): MapIterator<Row> {
    return this.#rows.values();
  }

  subscribe(listener: (changes: RowChanges) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  subscribeToRow(id: string, listener: () => void): () => void {
    const listeners = this.#rowListeners.get(id) ?? new Set();
    this.#rowListeners.set(id, listeners.add(listener));
    return () => {
      listeners.delete(listener);
      if (listeners.size === 0) this.#rowListeners.delete(id);
    };
  }

  putRecord(record: SheetRecord): void {
    const {id} = record;
    const old = this.#rows.get(id);
    if (old?.record === record) return;
    this.#reordered ||= old?.record.position !== record.position;
    this.#rows.set(id, {id, record, states: this.#states.get(id) ?? NO_STATES});
    this.#noteChange(id, old);
  }

  removeRecord(id: string): void {
    const old = this.#rows.get(id);
    if (!this.#rows.delete(id)) return;
    this.#reordered = true;
    this.#noteChange(id, old);
  }

  putStates(id: string, states: PackStates | undefined): void {
    if (states) this.#states.set(id, states);
    else this.#states.delete(id);
    const old = this.#rows.get(id);
    if (!old || old.states === states) return;
    this.#rows.set(id, {id, record: old.record, states: states ?? NO_STATES});
    this.#noteChange(id, old);
  }

  /** Forgets the states, if they are another bundle's. */
  turnToBundle(bundleKey: string): void {
    if (bundleKey !== this.#bundleKey) for (const id of [...this.#states.keys()]) this.putStates(id, undefined);
    this.#bundleKey = bundleKey;
  }

  #noteChange(id: string, old: Row | undefined): void {
    if (old && !this.#changed.has(id)) this.#before.push(old);
    this.#changed.add(id);
  }

  /** Tells listeners about everything put and removed since the last commit. */
  readonly commit = (): void => {
    if (this.#changed.size === 0) return;
    const changes = {ids: this.#changed, before: this.#before, reordered: this.#reordered};
    this.#changed = new Set();
    this.#before = [];
    this.#reordered = false;
    this.size.set(this.#rows.size);
    for (const listener of [...this.#listeners]) listener(changes);
    for (const [id, listeners] of this.#rowListeners) {
      if (changes.ids.has(id)) for (const listener of [...listeners]) listener();
    }
  };
}
