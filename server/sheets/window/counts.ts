import {compileMeasure, type Measure} from '../../../zero-schema/sheets/filters/measure.ts';
import type {Tally} from './kept.ts';
import type {SheetIndex} from './sheet-index.ts';

/** The counts that one browser shows, by the number that it gave each. */
export class Counts {
  readonly #index: SheetIndex;
  #measures: readonly [id: number, measure: Measure][] = [];
  #tallies: Tally[] = [];
  #told = new Map<number, number>();

  constructor(index: SheetIndex) {
    this.#index = index;
  }

  /** Gives a promise for each count that is not yet known. Without `measures`, the sheet has changed under them. */
  watch(measures = this.#measures): Promise<void>[] {
    const index = this.#index;
    for (const tally of this.#tallies) Object.assign(tally, {users: tally.users - 1, usedAt: Date.now()});
    this.#measures = measures;
    this.#tallies = index.tallies(measures.map(([, measure]) => compileMeasure(measure, index.context)));
    for (const tally of this.#tallies) tally.users++;
    this.#told = new Map([...this.#told].filter(([told]) => measures.some(([id]) => id === told)));
    return this.#tallies.flatMap(({isFilled, filled}) => (isFilled ? [] : filled));
  }

  /** The counts that differ from those last given. */
  news(): [id: number, count: number][] {
    const news = this.#measures.flatMap(([id], place): [number, number][] => {
      const tally = this.#tallies[place];
      return tally?.isFilled && tally.total !== this.#told.get(id) ? [[id, tally.total]] : [];
    });
    for (const [id, count] of news) this.#told.set(id, count);
    return news;
  }
}
