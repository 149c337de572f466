import type {ReadRow} from '../../../zero-schema/sheets/filters/reading.ts';

/** A value for each record of a sheet, by its slot. It follows changes from the moment that it begins to be filled. */
export abstract class Kept<Value = unknown> {
  usedAt = Date.now();
  /** It is not forgotten while a view or a count shows it. */
  users = 0;
  /** Settles once every record has its value. */
  readonly filled: Promise<void>;
  readonly #filling = Promise.withResolvers<void>();
  readonly #of: (row: ReadRow) => Value;
  /** Slots that changed during the filling, whose older values must not be written over theirs. */
  #followed: Set<number> | undefined = new Set();

  constructor(of: (row: ReadRow) => Value) {
    this.#of = of;
    this.filled = this.#filling.promise;
    this.filled.catch(() => {});
  }

  abstract get bytes(): number;
  protected abstract put(slot: number, value: Value | undefined): void;

  get isFilled(): boolean {
    return this.#followed === undefined;
  }

  fill(slot: number, value: Value): void {
    if (!this.#followed?.has(slot)) this.put(slot, value);
  }

  finish(): void {
    this.#followed = undefined;
    this.#filling.resolve();
  }

  fail(error: unknown): void {
    this.#filling.reject(error);
  }

  /** Without a row, the record has gone. */
  follow(slot: number, row: ReadRow | undefined): void {
    this.#followed?.add(slot);
    this.put(slot, row && this.#of(row));
  }
}

/** A short text is likely one of a few words that all rows share. */
const weight = (value: unknown): number => (typeof value === 'string' && value.length > 7 ? 24 + value.length : 0);

export class KeptReading<Value = unknown> extends Kept<Value> {
  readonly values: (Value | undefined)[];
  #textBytes = 0;

  constructor(of: (row: ReadRow) => Value, slots: number) {
    super(of);
    this.values = new Array(slots).fill(undefined);
  }

  get bytes(): number {
    return 8 * this.values.length + this.#textBytes;
  }

  protected put(slot: number, value: Value | undefined): void {
    this.#textBytes += weight(value) - weight(this.values[slot]);
    this.values[slot] = value;
  }
}

const MOST_IN_A_ROW = 0xffff;

/** What each record counts for in a measure. A filter's tally is 1 for the records that pass. */
export class Tally extends Kept<number> {
  total = 0;
  #counts: Uint16Array;

  constructor(of: (row: ReadRow) => number, slots: number) {
    super(of);
    this.#counts = new Uint16Array(slots);
  }

  get bytes(): number {
    return this.#counts.byteLength;
  }

  has(slot: number): boolean {
    return (this.#counts[slot] ?? 0) > 0;
  }

  protected put(slot: number, value = 0): void {
    if (slot >= this.#counts.length) {
      const grown = new Uint16Array(Math.ceil(slot * 1.25) + 64);
      grown.set(this.#counts);
      this.#counts = grown;
    }
    const count = Math.min(value, MOST_IN_A_ROW);
    this.total += count - (this.#counts[slot] ?? 0);
    this.#counts[slot] = count;
  }
}
