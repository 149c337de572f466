import type {SheetRecord} from '../../../zero-schema/schema.ts';
import type {PackStates} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {Store} from '../../core/widgets/store.ts';

/** A record with the states of all its packs. It is replaced, never changed. */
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
  /** By record, then by bundle, as they sync. */
  readonly #states = new Map<string, Record<string, PackStates | undefined>>();
  readonly #listeners = new Set<(changes: RowChanges) => void>();
  readonly #rowListeners = new Map<string, Set<() => void>>();
  #changed = new Set<string>();
  #before: Row[] = [];
  #reordered = false;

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
    this.#rows.set(id, {id, record, states: old?.states ?? this.#allStates(id)});
    this.#noteChange(id, old);
  }

  removeRecord(id: string): void {
    const old = this.#rows.get(id);
    if (!this.#rows.delete(id)) return;
    this.#reordered = true;
    this.#noteChange(id, old);
  }

  statesOf(id: string, bundleKey: string): PackStates | undefined {
    return this.#states.get(id)?.[bundleKey];
  }

  putStates(id: string, bundleKey: string, states: PackStates | undefined): void {
    if (this.statesOf(id, bundleKey) === states) return;
    this.#states.set(id, {...this.#states.get(id), [bundleKey]: states});
    const old = this.#rows.get(id);
    if (!old) return;
    this.#rows.set(id, {id, record: old.record, states: this.#allStates(id)});
    this.#noteChange(id, old);
  }

  #allStates(id: string): PackStates {
    const bundles = this.#states.get(id);
    return bundles ? Object.assign({}, ...Object.values(bundles)) : NO_STATES;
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
