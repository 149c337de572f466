import type {Filter, Sort} from '../../../zero-schema/sheets/filters/filter.ts';
import {compileMeasure} from '../../../zero-schema/sheets/filters/measure.ts';
import {compareBy, type SortValue, sortKeys, sortReading} from '../../../zero-schema/sheets/filters/sort.ts';
import {sortPlaces} from '../filters/sort-places.ts';
import type {Kept, KeptReading, Tally} from './kept.ts';
import type {SheetIndex} from './sheet-index.ts';
import {keepOrder, rankIn} from './slots.ts';

/** An order as it was when it was asked for, with the records that have come and gone since. */
type Sorted = {key: string; order: Int32Array; basis: Int32Array; compare(a: number, b: number): number; kept: Kept[]};

/**
 * Which rows one person sees, and in what order. It follows the filter live, except where that would move the row under
 * their hands: a row at or above it that starts or stops matching is held as it is until `settle`. A sort is applied
 * when it is chosen, and edits leave the order alone until it is asked for again.
 */
export class View {
  filter: Filter = [];
  /** The ids of the cursor's row, the open one and a range's corners. */
  hands: readonly string[] = [];
  /** Rows that are shown but no longer match, or match but are not yet shown. */
  readonly held = new Set<number>();
  /** True when rows have changed so that they no longer stand in the sort's order. */
  unsorted = false;
  readonly #index: SheetIndex;
  #passing: Tally | undefined;
  #sorted: Sorted | undefined;
  #shown: {slots: Int32Array; order: Int32Array} | undefined;
  /** A row to show as soon as it can be: it is not yet saved, or a filter is on its way. */
  awaitedId: string | undefined;
  #turns = 0;
  #isArranging = false;

  constructor(index: SheetIndex) {
    this.#index = index;
  }

  get #order(): Int32Array {
    const [sorted, {slots}] = [this.#sorted, this.#index];
    if (sorted && sorted.basis !== slots.order) {
      Object.assign(sorted, {order: keepOrder(sorted.order, slots), basis: slots.order});
    }
    return sorted?.order ?? slots.order;
  }

  /** Slots, top to bottom. */
  get shown(): Int32Array {
    const order = this.#order;
    if (this.#passing?.total === order.length && this.held.size === 0) return order;
    if (this.#shown?.order !== order) this.#shown = {order, slots: order.filter(slot => this.#isShown(slot))};
    return this.#shown.slots;
  }

  passes(slot: number): boolean {
    return this.#passing?.has(slot) ?? false;
  }

  #isShown(slot: number): boolean {
    return this.passes(slot) !== (this.held.size > 0 && this.held.has(slot));
  }

  /** False if a later call overtook it. Given the same filter again, only the sheet has changed, so rows are held. */
  async arrange(filter: Filter, sort: Sort, sortAgain = false): Promise<boolean> {
    const turn = ++this.#turns;
    this.#isArranging = true;
    const index = this.#index;
    await index.catchUp();
    if (turn !== this.#turns) return false;
    const [tally] = index.tallies([compileMeasure({filter}, index.context)]) as [Tally];
    const taken: Kept[] = [];
    const take = (all: readonly Kept[]): void => {
      for (const kept of all) kept.users++;
      taken.push(...all);
    };
    take([tally]);
    try {
      const [sorted] = await Promise.all([this.#sort(sort, sortAgain, take), tally.filled]);
      if (turn !== this.#turns) return false;
      taken.splice(0, taken.length, ...this.#inUse());
      const [before, isSame] = [this.#passing, JSON.stringify(filter) === JSON.stringify(this.filter)];
      if (sorted !== this.#sorted) this.unsorted = false;
      [this.filter, this.#passing, this.#sorted, this.#shown] = [filter, tally, sorted, undefined];
      if (!isSame) this.held.clear();
      else if (before && before !== tally) this.#flip(index.slots.order.filter(s => before.has(s) !== tally.has(s)));
      this.#isArranging = false;
      this.#revealAwaited();
      return true;
    } finally {
      for (const kept of taken) kept.users--;
    }
  }

  async #sort(sort: Sort, sortAgain: boolean, take: (kept: Kept[]) => void): Promise<Sorted | undefined> {
    const index = this.#index;
    const keys = sortKeys(sort, index.context.columns);
    if (keys.length === 0) return undefined;
    const kept: KeptReading<SortValue>[] = index.readings(keys.map(sortReading));
    take(kept);
    const key = JSON.stringify(keys);
    if (key === this.#sorted?.key && !sortAgain) return this.#sorted;
    await Promise.all(kept.map(({filled}) => filled));
    const compare = compareBy(
      keys,
      kept.map(({values}) => values),
    );
    const basis = index.slots.order;
    return {key, kept, compare, basis, order: await sortPlaces(basis, compare)};
  }

  #inUse(): Kept[] {
    return [this.#passing ?? [], this.#sorted?.kept ?? []].flat();
  }

  /** Call it before records change, and what it returns once they have. */
  changing(slots: readonly number[]): () => void {
    const index = this.#index;
    const firstNew = index.slots.ids.length;
    const before = slots.filter(slot => index.slots.isLive(slot)).map(slot => [slot, this.passes(slot)] as const);
    return () => {
      for (const [slot] of before) if (!index.slots.isLive(slot)) this.held.delete(slot);
      this.#flip(before.flatMap(([slot, did]) => (index.slots.isLive(slot) && did !== this.passes(slot) ? slot : [])));
      const added = Array.from({length: index.slots.ids.length - firstNew}, (_, each) => firstNew + each);
      this.#checkOrder([...slots, ...added]);
      this.#revealAwaited();
    };
  }

  /** These rows have started or stopped matching. */
  #flip(slots: ArrayLike<number> & Iterable<number>): void {
    if (slots.length === 0) return;
    const rankOf = rankIn(this.#order, this.#index.slots);
    const lowestHand = Math.max(...this.hands.map(id => rankOf(this.#index.slots.of(id))));
    for (const slot of slots) {
      if (this.held.delete(slot)) continue;
      if (rankOf(slot) <= lowestHand) this.held.add(slot);
      else this.#shown = undefined;
    }
  }

  /** Only the changed rows and their neighbours can be out of order. */
  #checkOrder(slots: readonly number[]): void {
    if (!this.#sorted || this.unsorted) return;
    const [order, {compare}] = [this.#order, this.#sorted];
    const rankOf = rankIn(order, this.#index.slots);
    const isAfterNext = (rank: number): boolean =>
      rank >= 0 && rank + 1 < order.length && compare(order[rank] ?? 0, order[rank + 1] ?? 0) > 0;
    this.unsorted = slots.map(rankOf).some(rank => isAfterNext(rank - 1) || isAfterNext(rank));
  }

  /** Lets held rows come and go, but for one. */
  settle(keepId?: string): void {
    const keep = this.#index.slots.of(keepId) ?? -1;
    const isKept = this.held.delete(keep);
    if (this.held.size > 0) this.#shown = undefined;
    this.held.clear();
    if (isKept) this.held.add(keep);
  }

  /** Shows a row that the filter hides, such as one just added, until the next `settle`. */
  reveal(recordId: string): void {
    this.awaitedId = recordId;
    this.#revealAwaited();
  }

  #revealAwaited(): void {
    const slot = this.#index.slots.of(this.awaitedId);
    if (slot === undefined || !this.#index.slots.isLive(slot) || this.#isArranging) return;
    this.awaitedId = undefined;
    if (this.#isShown(slot)) return;
    if (!this.held.delete(slot)) this.held.add(slot);
    this.#shown = undefined;
  }

  close(): void {
    this.#turns++;
    for (const kept of this.#inUse()) kept.users--;
    [this.#passing, this.#sorted] = [undefined, undefined];
  }
}
