import type {Predicate} from '../../zero-schema/filters/evaluate.ts';
import {Store} from '../ui/store.ts';
import type {Row, RowChanges, RowStore} from './row-store.ts';

/** Returns the rows in the order wanted. They come in the sheet's own order. */
export type Sorter = (rows: Row[]) => Row[];

export type Cursor = {recordId: string; columnId: string};

/** The row whose block is open, and what in it was asked for. */
export type OpenRow = {recordId: string; packKey?: string; stepId?: string; tab?: string};

const bySheetOrder = (a: Row, b: Row): number => a.record.position - b.record.position || (a.id < b.id ? -1 : 1);

/**
 * Which rows are on screen and in what order. It follows the filter live, except where that would move the row under
 * the cursor: a row at or above it that starts or stops matching is held as it is until `settle`.
 */
export class RowView {
  /** Record ids, top to bottom. */
  readonly shown = new Store<readonly string[]>([]);
  /** Rows that are shown but no longer match, or match but are not yet shown. */
  readonly held = new Store<ReadonlySet<string>>(new Set());
  readonly cursor = new Store<Cursor | null>(null);
  readonly open = new Store<OpenRow | null>(null);
  /** The cells of a range, in screen order. Null when only the cursor's cell is selected. */
  readonly selection = new Store<{recordIds: readonly string[]; columnIds: readonly string[]} | null>(null);
  /** The item that is being read, in a block or in the queue. Its element has `data-item-id`. */
  readonly item = new Store<string | null>(null);
  /** True while a cell is being edited. */
  readonly typing = new Store(false);
  /** Set to ask the grid to scroll to a cell and focus it. */
  readonly wanted = new Store<(Cursor & {edit?: boolean}) | null>(null);

  readonly #store: RowStore;
  #passes: Predicate = () => true;
  #sorter: Sorter | null = null;
  #order: string[] = [];
  #rank = new Map<string, number>();
  #visible = new Set<string>();

  constructor(store: RowStore) {
    this.#store = store;
  }

  connect(): () => void {
    this.#reorder();
    this.setFilter(this.#passes);
    return this.#store.subscribe(changes => this.#follow(changes));
  }

  setFilter(passes: Predicate): void {
    this.#passes = passes;
    this.#visible = new Set();
    for (const row of this.#store.all()) if (passes(row)) this.#visible.add(row.id);
    this.held.set(new Set());
    this.#publish();
  }

  setSorter(sorter: Sorter | null): void {
    this.#sorter = sorter;
    this.#reorder();
    this.#publish();
  }

  /** Lets held rows come and go. Call it when the person moves on. `keep` stays as it is. */
  settle(keep?: string): void {
    const held = this.held.get();
    if (held.size === 0) return;
    for (const id of held) if (id !== keep && !this.#visible.delete(id)) this.#visible.add(id);
    this.held.set(new Set(keep && held.has(keep) ? [keep] : []));
    this.#publish();
  }

  /** Shows a row that the filter hides, such as one just added, until the next `settle`. */
  reveal(recordId: string): void {
    const row = this.#store.get(recordId);
    if (!row || this.#visible.has(recordId)) return;
    this.#visible.add(recordId);
    const held = new Set(this.held.get());
    if (!held.delete(recordId)) held.add(recordId);
    this.held.set(held);
    this.#publish();
  }

  /** Moves the cursor to a row, in the column where it is unless another is named. */
  goTo(recordId: string, columnId = this.cursor.get()?.columnId ?? '', {edit = false} = {}): void {
    this.reveal(recordId);
    this.cursor.set({recordId, columnId});
    this.wanted.set({recordId, columnId, edit});
  }

  /** The row that a command is about: the cursor's. */
  current(): Row | undefined {
    return this.#store.get(this.cursor.get()?.recordId);
  }

  #reorder(): void {
    const rows = [...this.#store.all()].sort(bySheetOrder);
    this.#order = (this.#sorter?.(rows) ?? rows).map(row => row.id);
    this.#rank = new Map();
    for (const id of this.#order) this.#rank.set(id, this.#rank.size);
  }

  #follow({ids, reordered}: RowChanges): void {
    const known = this.#rank;
    if (reordered) this.#reorder();
    const rankOf = (id: string | undefined): number => this.#rank.get(id ?? '') ?? -1;
    const inHand = Math.max(rankOf(this.cursor.get()?.recordId), rankOf(this.open.get()?.recordId));
    const held = new Set(this.held.get());
    let moved = reordered;
    for (const id of ids) {
      const row = this.#store.get(id);
      const matches = row !== undefined && this.#passes(row);
      held.delete(id);
      if (matches === this.#visible.has(id)) continue;
      if (row && known.has(id) && rankOf(id) <= inHand) held.add(id);
      else {
        if (!this.#visible.delete(id)) this.#visible.add(id);
        moved = true;
      }
    }
    if (held.size > 0 || this.held.get().size > 0) this.held.set(held);
    if (moved) this.#publish();
  }

  #publish(): void {
    const visible = this.#visible;
    this.shown.set(visible.size === this.#order.length ? this.#order : this.#order.filter(id => visible.has(id)));
    if (!visible.has(this.cursor.get()?.recordId ?? '')) this.cursor.set(null);
  }
}
