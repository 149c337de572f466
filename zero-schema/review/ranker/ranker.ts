import {type Explanation, explain} from './explain.ts';
import {seededRandom} from './random.ts';
import {type Example, fitSvm, margin} from './svm.ts';
import type {RankedText} from './terms.ts';
import {Vocabulary} from './vectors.ts';

export type RankerItem = RankedText & {id: string};
export type RankerLabel = 'keep' | 'discard';
export type RankedItem = {id: string; score: number};

type Entry = Example & {item: RankerItem; decision: RankerLabel | null; draw: number};

/** The mean cost of a mistake. Low, because a few decisions say little about most words. */
const COST = 0.11;
/** How much more all the keepers weigh than all the rest: missing one is worse than reading a dud. */
const KEEPER_WEIGHT = 9.8;
/** Until there are this many discards, random unread items stand in for them, to show which words are merely common. */
const LEAST_DISCARDS = 10;
/** Word frequencies are applied to older items again once the set has grown by this factor. */
const REWEIGH_AT = 1.1;

/** Learns from a sheet's decisions and orders its pending items. It trains when next asked for a score. */
export class Ranker {
  readonly #vocabulary = new Vocabulary();
  readonly #entries = new Map<string, Entry>();
  readonly #decided = new Set<Entry>();
  readonly #random = seededRandom(1);
  /** Every entry, in a random order. */
  #sample: Entry[] = [];
  #weighedAt = 0;
  #weights = new Float64Array(1);
  #isStale = false;

  constructor(items: Iterable<RankerItem> = []) {
    this.add(items);
  }

  /** Items never change, so an id that is already known is skipped. */
  add(items: Iterable<RankerItem>): void {
    const added: Entry[] = [];
    for (const item of items) {
      if (this.#entries.has(item.id)) continue;
      const vector = this.#vocabulary.add(item);
      const entry: Entry = {item, vector, decision: null, sign: -1, cost: 0, alpha: 0, draw: this.#random()};
      this.#entries.set(item.id, entry);
      added.push(entry);
    }
    if (!added.length) return;
    this.#sample = this.#sample.concat(added).sort((a, b) => a.draw - b.draw);
    const hasGrown = this.#entries.size >= this.#weighedAt * REWEIGH_AT;
    if (hasGrown) this.#weighedAt = this.#entries.size;
    for (const entry of hasGrown ? this.#entries.values() : added) this.#vocabulary.weigh(entry.vector);
    this.#weights = new Float64Array(this.#vocabulary.size);
    this.#isStale = true;
  }

  has(id: string): boolean {
    return this.#entries.has(id);
  }

  /** Records a decision, changes one, or with null puts the item back to pending. */
  decide(id: string, decision: RankerLabel | null): void {
    const entry = this.#entry(id);
    if (entry.decision === decision) return;
    Object.assign(entry, {decision, sign: decision === 'keep' ? 1 : -1, alpha: 0});
    if (decision) this.#decided.add(entry);
    else this.#decided.delete(entry);
    this.#isStale = true;
  }

  /** Higher is likelier to be kept. Scores order items; they are not probabilities. All are 0 before any decision. */
  score(id: string): number {
    return margin(this.#entry(id).vector, this.#trained());
  }

  /** Pending items, best first. Ties keep the order in which the items were added. */
  rank(limit = Infinity): RankedItem[] {
    const weights = this.#trained();
    const byScore = (a: RankedItem, b: RankedItem) => b.score - a.score;
    let best: RankedItem[] = [];
    let floor = -Infinity;
    for (const {decision, vector, item} of this.#entries.values()) {
      if (decision) continue;
      const score = margin(vector, weights);
      if (score > floor) best.push({id: item.id, score});
      if (best.length > 2 * limit) {
        best = best.sort(byScore).slice(0, limit);
        floor = best.at(-1)?.score ?? Infinity;
      }
    }
    return best.sort(byScore).slice(0, limit);
  }

  explain(id: string): Explanation {
    const entry = this.#entry(id);
    const others = [...this.#decided].filter(other => other !== entry);
    return explain(entry, others, this.#trained(), this.#vocabulary);
  }

  #entry(id: string): Entry {
    const entry = this.#entries.get(id);
    if (!entry) throw new Error(`The ranker has not been given item ${id}.`);
    return entry;
  }

  #trained(): Float64Array {
    if (this.#isStale) fitSvm(this.#examples(), this.#weights, this.#random);
    this.#isStale = false;
    return this.#weights;
  }

  #examples(): Entry[] {
    const examples = [...this.#decided];
    const keepers = examples.filter(entry => entry.decision === 'keep').length;
    const wanted = keepers ? keepers + LEAST_DISCARDS : 0;
    for (const entry of this.#sample) {
      if (examples.length >= wanted) break;
      if (!entry.decision) examples.push(entry);
    }
    const share = (COST * examples.length) / (KEEPER_WEIGHT + 1);
    for (const entry of examples) {
      entry.cost = entry.sign > 0 ? (share * KEEPER_WEIGHT) / keepers : share / (examples.length - keepers);
    }
    return examples;
  }
}
