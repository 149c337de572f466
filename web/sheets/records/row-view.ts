import type {Predicate} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {Store} from '../../core/widgets/store.ts';
import {bySheetOrder, keepOrder, type Sorter} from './row-order.ts';
import type {Row, RowChanges, RowStore} from './row-store.ts';

export type Cursor = {recordId: string; columnId: string};

/** The row whose block is open, and what in it was asked for. */
export type OpenRow = {recordId: string; packKey?: string; stepId?: string; tab?: string};

/**
 * Which rows are on screen and in what order. It follows the filter live, except where that would move the row under
 * the cursor: a row at or above it that starts or stops matching is held as it is until `settle`. A sort is
 * applied when it is chosen, and edits leave the order alone until `sortAgain`.
 */
export class RowView {
  /** Record ids, top to bottom. */
  readonly shown = new Store<readonly string[]>([]);
  /** Rows that are shown but no longer match, or match but are not yet shown. */
  readonly held = new Store<ReadonlySet<string>>(new Set());
  /** True when rows have changed so that they no longer stand in the sort's order. */
  readonly unsorted = new Store(false);
  readonly cursor = new Store<Cursor | null>(null);
  readonly open = new Store<OpenRow | null>(null);
  /** In the whole table, the key of the pack whose column the cursor was last in. */
  readonly packKey = new Store<string | null>(null);
  /** The cells of a range, in screen order. Null when only the cursor's cell is selected. */
  readonly selection = new Store<{recordIds: readonly string[]; columnIds: readonly string[]} | null>(null);
  /** The item that is being read, in a block or in the queue. Its element has `data-item-id`. */
  readonly item = new Store<string | null>(null);
  /** True while a cell is being edited. */
  readonly typing = new Store(false);
  /** Set to ask the grid to scroll to a cell and focus it. */
  readonly wanted = new Store<(Cursor & {editFrom?: string}) | null>(null);
  /** Counts the times that a filter or a sort has put other rows on the screen wholesale. */
  arrangement = 0;

  readonly #store: RowStore;
  #passes: Predicate = () => true;
  #filter: unknown;
  #sorter: Sorter | null = null;
  #order: string[] = [];
  #ranks: Map<string, number> | undefined;
  /** Undefined while every row is visible, which is the common case and needs no list. */
  #visible: Set<string> | undefined;

  constructor(store: RowStore) {
    this.#store = store;
  }

  connect(): () => void {
    this.#reorder();
    this.setFilter(this.#passes);
    return this.#store.subscribe(changes => {
      this.#follow(changes);
      if (this.#store.loaded.get()) this.#checkOrder(changes.ids);
    });
  }

  /**
   * `filter` is what the predicate was compiled from. When it is the one before, only the sheet or its columns have
   * changed and not the person's mind, so rows are held as they are for an edit.
   */
  setFilter(passes: Predicate, filter?: unknown): void {
    const isSame = filter !== undefined && filter === this.#filter;
    this.#passes = passes;
    this.#filter = filter;
    if (isSame) {
      this.#follow({ids: new Set(this.#order), before: [], reordered: false});
      return;
    }
    const passing: string[] = [];
    for (const row of this.#store.all()) if (passes(row)) passing.push(row.id);
    this.#visible = passing.length === this.#store.size.get() ? undefined : new Set(passing);
    this.arrangement++;
    this.held.set(new Set());
    this.reveal(this.wanted.get()?.recordId ?? '');
    this.#publish();
  }

  setSorter(sorter: Sorter | null): void {
    if (sorter === this.#sorter) return;
    this.#sorter = sorter;
    this.sortAgain();
  }

  sortAgain(): void {
    this.arrangement++;
    this.#reorder();
    this.#publish();
  }

  /** Lets held rows come and go. Call it when the person moves on. `keep` stays as it is. */
  settle(keep?: string): void {
    const held = this.held.get();
    if (held.size === 0) return;
    for (const id of held) if (id !== keep) this.#toggle(id);
    this.held.set(new Set(keep && held.has(keep) ? [keep] : []));
    this.#publish();
  }

  /** Shows a row that the filter hides, such as one just added, until the next `settle`. */
  reveal(recordId: string): void {
    const row = this.#store.get(recordId);
    if (!row || !this.#visible || this.#visible.has(recordId)) return;
    this.#visible.add(recordId);
    const held = new Set(this.held.get());
    if (!held.delete(recordId)) held.add(recordId);
    this.held.set(held);
    this.#publish();
  }

  /** Moves the cursor to a row, in the column where it is unless another is named. */
  goTo(recordId: string, columnId = this.cursor.get()?.columnId ?? '', editFrom?: string): void {
    this.reveal(recordId);
    this.cursor.set({recordId, columnId});
    this.wanted.set({recordId, columnId, editFrom});
  }

  /** Opens a cell that stands in a command's way. Afterwards the cursor is back where the command was given. */
  askToMend(recordId: string, columnId: string): void {
    this.goTo(recordId, columnId, this.cursor.get()?.columnId ?? '');
  }

  /** The row that a command is about: the cursor's. */
  current(): Row | undefined {
    return this.#store.get(this.cursor.get()?.recordId);
  }

  get #rank(): Map<string, number> {
    if (!this.#ranks) {
      this.#ranks = new Map();
      for (const id of this.#order) this.#ranks.set(id, this.#ranks.size);
    }
    return this.#ranks;
  }

  #toggle(id: string): void {
    this.#visible ??= new Set(this.#order);
    if (!this.#visible.delete(id)) this.#visible.add(id);
  }

  #reorder({keep = false} = {}): void {
    const rows = [...this.#store.all()].sort(bySheetOrder);
    this.#order = keep ? keepOrder(this.#order, rows) : (this.#sorter?.(rows) ?? rows).map(row => row.id);
    if (!keep) this.unsorted.set(false);
    this.#ranks = undefined;
  }

  /** Takes rows that have been added at the sheet's end, as an import adds them, without sorting the rest again. */
  #append({ids, before}: RowChanges, old: ReadonlySet<string>): boolean {
    const last = this.#store.get(this.#order.at(-1));
    const stayed = before.every(({id, record}) => this.#store.get(id)?.record.position === record.position);
    if (this.#sorter || !last || !stayed) return false;
    const added = [...ids].flatMap(id => (old.has(id) ? [] : (this.#store.get(id) ?? []))).sort(bySheetOrder);
    if (added[0] && bySheetOrder(added[0], last) < 0) return false;
    for (const {id} of added) this.#ranks?.set(id, this.#ranks.size);
    this.#order = this.#order.concat(added.map(({id}) => id));
    return true;
  }

  /** Only the changed rows and their neighbours can be out of order. */
  #checkOrder(ids: ReadonlySet<string>): void {
    if (!this.#sorter || this.unsorted.get()) return;
    const ranks = [...ids].flatMap(id => this.#rank.get(id) ?? []).flatMap(rank => [rank - 1, rank, rank + 1]);
    const rows = [...new Set(ranks)].sort((a, b) => a - b).flatMap(rank => this.#store.get(this.#order[rank]) ?? []);
    this.unsorted.set(this.#sorter(rows).some((row, index) => row !== rows[index]));
  }

  #follow(changes: RowChanges): void {
    const {ids, before, reordered} = changes;
    const old = new Set(before.map(({id}) => id));
    if (reordered && !this.#append(changes, old)) {
      this.#reorder({keep: this.#sorter !== null && this.#store.loaded.get() && this.#order.length > 0});
    }
    const held = new Set(this.held.get());
    let moved = reordered;
    for (const id of ids) {
      const row = this.#store.get(id);
      held.delete(id);
      if (!row) this.#visible?.delete(id);
      if (!row || this.#passes(row) === (this.#visible?.has(id) ?? true)) continue;
      const isNew = reordered && !old.has(id);
      if (!isNew && this.#isInHand(id)) held.add(id);
      else {
        this.#toggle(id);
        moved = true;
      }
    }
    if (held.size > 0 || this.held.get().size > 0) this.held.set(held);
    if (moved) this.#publish();
  }

  /** True for a row whose coming or going would move the cursor, the open block or the selection. */
  #isInHand(id: string): boolean {
    const rankOf = (each: string | undefined): number => (each ? (this.#rank.get(each) ?? -1) : -1);
    const hands = [this.cursor.get()?.recordId, this.open.get()?.recordId, this.selection.get()?.recordIds.at(-1)];
    return rankOf(id) <= Math.max(...hands.map(rankOf));
  }

  #publish(): void {
    const visible = this.#visible;
    this.shown.set(visible ? this.#order.filter(id => visible.has(id)) : this.#order);
    const cursorId = this.cursor.get()?.recordId ?? '';
    if (!this.#store.get(cursorId) || visible?.has(cursorId) === false) this.cursor.set(null);
  }
}
