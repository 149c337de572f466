import {forEachTerm, type RankedText, SLOTS} from './terms.ts';

/** An item's sublinear TF-IDF weights, at unit length. */
export type Vector = {terms: Int32Array; counts: Uint8Array; values: Float32Array};

export function dot({terms, values}: Vector, weights: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < terms.length; index++) {
    sum += (values[index] as number) * (weights[terms[index] as number] as number);
  }
  return sum;
}

export function addTo(weights: Float64Array, {terms, values}: Vector, scale: number): void {
  for (let index = 0; index < terms.length; index++) {
    (weights[terms[index] as number] as number) += scale * (values[index] as number);
  }
}

/** Numbers the terms of a growing set of items and counts how many items hold each. */
export class Vocabulary {
  /** Terms are numbered as they appear, which keeps the common ones close in memory. 0 means unseen. */
  readonly #termAtSlot = new Int32Array(SLOTS);
  readonly #itemsWith: number[] = [0];
  #items = 0;

  get size(): number {
    return this.#itemsWith.length;
  }

  termAt(slot: number): number {
    return this.#termAtSlot[slot] ?? 0;
  }

  /** The vector's values stay zero until it is weighed. */
  add(item: RankedText): Vector {
    const counts = new Map<number, number>();
    forEachTerm(item, slot => {
      this.#termAtSlot[slot] ||= this.#itemsWith.push(0) - 1;
      const term = this.termAt(slot);
      counts.set(term, (counts.get(term) ?? 0) + 1);
    });
    const {size} = counts;
    const buffer = new ArrayBuffer(9 * size);
    const vector = {
      terms: new Int32Array(buffer, 0, size),
      values: new Float32Array(buffer, 4 * size, size),
      counts: new Uint8Array(buffer, 8 * size, size),
    };
    let index = 0;
    for (const [term, count] of counts) {
      (this.#itemsWith[term] as number)++;
      vector.terms[index] = term;
      vector.counts[index++] = Math.min(count, 255);
    }
    this.#items++;
    return vector;
  }

  weigh({terms, counts, values}: Vector): void {
    let squares = 0;
    for (let index = 0; index < terms.length; index++) {
      const holders = this.#itemsWith[terms[index] as number] as number;
      const rarity = 1 + Math.log((1 + this.#items) / (1 + holders));
      const value = (1 + Math.log(counts[index] as number)) * rarity;
      values[index] = value;
      squares += value * value;
    }
    const length = Math.sqrt(squares) || 1;
    for (let index = 0; index < values.length; index++) (values[index] as number) /= length;
  }
}
