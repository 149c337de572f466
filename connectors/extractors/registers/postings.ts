import {TAGS, type Term} from './terms.ts';

/** Gathers the postings of some rows, which are added in order. Typed arrays keep them out of the collected heap. */
export class Postings {
  readonly #terms = new Map<string, number>();
  /** A term's number and a posting, in turn. */
  #pairs = new Uint32Array(1024);
  count = 0;

  add(row: number, terms: readonly Term[]): void {
    const needed = 2 * (this.count + terms.length);
    if (needed > this.#pairs.length) {
      const grown = new Uint32Array(2 * needed);
      grown.set(this.#pairs);
      this.#pairs = grown;
    }
    for (const {term, tag} of terms) {
      const number = this.#terms.get(term) ?? this.#terms.size;
      if (number === this.#terms.size) this.#terms.set(term, number);
      this.#pairs[2 * this.count] = number;
      this.#pairs[2 * this.count++ + 1] = row * TAGS + tag;
    }
  }

  /** Each term with its postings, in the order of both. */
  *lists(): Generator<[term: string, postings: Uint32Array]> {
    const pairs = this.#pairs;
    const starts = new Uint32Array(this.#terms.size + 1);
    const advance = (number: number, by: number): number => (starts[number] = (starts[number] ?? 0) + by);
    for (let at = 0; at < this.count; at++) advance(pairs[2 * at] ?? 0, 1);
    for (let number = 1; number < starts.length; number++) advance(number, starts[number - 1] ?? 0);
    const sorted = new Uint32Array(this.count);
    for (let at = this.count - 1; at >= 0; at--) sorted[advance(pairs[2 * at] ?? 0, -1)] = pairs[2 * at + 1] ?? 0;
    for (const term of [...this.#terms.keys()].sort()) {
      const number = this.#terms.get(term) ?? 0;
      yield [term, sorted.subarray(starts[number], starts[number + 1])];
    }
  }
}
