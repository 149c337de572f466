/** A sheet's records by slot: a small number that each keeps for as long as the server has the sheet open. */
export class Slots {
  readonly ids: string[] = [];
  /** The live records in the sheet's order. It is replaced, never changed. */
  order: Int32Array = new Int32Array(0);
  /** NaN for a record that has gone. */
  readonly #positions: number[] = [];
  readonly #byId = new Map<string, number>();
  #placed = new Set<number>();
  #anyLeft = false;

  get bytes(): number {
    return 100 * this.ids.length;
  }

  get lastPosition(): number {
    return this.#positions[this.order.at(-1) ?? -1] ?? 0;
  }

  of(id: string | undefined): number | undefined {
    return this.#byId.get(id ?? '');
  }

  isLive(slot: number): boolean {
    return !Number.isNaN(this.#positions[slot] ?? Number.NaN);
  }

  /** `order` follows at the next `reorder`. */
  place(id: string, position: number): number {
    const slot = this.#byId.get(id) ?? this.ids.push(id) - 1;
    if (this.#positions[slot] === position) return slot;
    this.#anyLeft ||= this.isLive(slot);
    this.#byId.set(id, slot);
    this.#positions[slot] = position;
    this.#placed.add(slot);
    return slot;
  }

  remove(slot: number): void {
    this.#anyLeft ||= this.isLive(slot);
    this.#positions[slot] = Number.NaN;
  }

  reorder(): void {
    if (this.#placed.size === 0 && !this.#anyLeft) return;
    const [placed, positions, {ids}] = [this.#placed, this.#positions, this];
    const compare = (a: number, b: number): number =>
      (positions[a] ?? 0) - (positions[b] ?? 0) || ((ids[a] ?? '') < (ids[b] ?? '') ? -1 : 1);
    const stayed = this.#anyLeft ? this.order.filter(slot => this.isLive(slot) && !placed.has(slot)) : this.order;
    const came = [...placed].filter(slot => this.isLive(slot)).sort(compare);
    // Merged from the end, where an import adds its rows.
    const order = new Int32Array(stayed.length + came.length);
    order.set(stayed);
    let from = stayed.length - 1;
    for (let index = came.length - 1; index >= 0; index--) {
      const slot = came[index] ?? 0;
      for (; from >= 0 && compare(stayed[from] ?? 0, slot) > 0; from--) order[from + index + 1] = stayed[from] ?? 0;
      order[from + index + 1] = slot;
    }
    this.order = order;
    this.#placed = new Set();
    this.#anyLeft = false;
  }
}

const RANKS = new WeakMap<Int32Array, Int32Array>();

/** A slot's place in an order, or -1. */
export function rankIn(order: Int32Array, slots: Slots): (slot: number | undefined) => number {
  const ranks = RANKS.get(order) ?? new Int32Array(slots.ids.length).fill(-1);
  if (!RANKS.has(order)) for (let rank = 0; rank < order.length; rank++) ranks[order[rank] ?? 0] = rank;
  RANKS.set(order, ranks);
  return slot => ranks[slot ?? -1] ?? -1;
}

/**
 * Keeps an order as it stands while records come and go. A new record follows the one before it in the sheet, as a
 * copy follows its original, and those added at the sheet's end go last.
 */
export function keepOrder(order: Int32Array, slots: Slots): Int32Array {
  const rankOf = rankIn(order, slots);
  const followers = new Map<number, number[]>();
  let [anchor, added]: [number, number[]] = [-1, []];
  for (const slot of slots.order) {
    if (rankOf(slot) < 0) added.push(slot);
    else {
      if (added.length > 0) followers.set(anchor, added.splice(0));
      anchor = slot;
    }
  }
  const kept = new Int32Array(slots.order.length);
  let length = 0;
  const put = (list: readonly number[] = []): void => {
    for (const slot of list) kept[length++] = slot;
  };
  put(followers.get(-1));
  for (const slot of order) {
    if (!slots.isLive(slot)) continue;
    kept[length++] = slot;
    if (followers.has(slot)) put(followers.get(slot));
  }
  put(added);
  return kept;
}
