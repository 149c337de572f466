import type {Identity} from '../../../zero-schema/enrich/registers/identity.ts';
import type {Rarity} from './compare-names.ts';
import {type Entry, type Match, type RankOptions, rank, type Sought, soughtOf} from './rank.ts';
import {placeTerms, settlingTerms, TAGS, type Term, wholeTerms} from './terms.ts';
import {stemOf} from './words.ts';

export type Lists = ReadonlyMap<string, Uint32Array>;

/** A register, wherever it is kept. */
export type RegisterIndex<Row extends Entry> = {
  rarity: Rarity;
  /** Each term's postings, in order. */
  lists(terms: readonly string[]): Promise<Lists>;
  rows(numbers: readonly number[]): Promise<Row[]>;
};

/** Rarer terms bring in rows until this many postings have been read. Commoner ones only add to those rows. */
const POSTINGS_BUDGET = 2500;
const LONGEST_FIRST_LIST = 40_000;
const SHORTLIST = 20;
const MOST_KEYED = 40;
const PLACE_WEIGHT = 0.45;
const EXTRA_WORD_COST = 0.25;
const WHOLE_NAME_WEIGHT = 1;

const NONE = new Uint32Array();

/** `rows` is how many the register has, and `counts` how many of them have each of its commoner stems. */
export const rarityIn =
  (rows: number, counts: ReadonlyMap<string, number>): Rarity =>
  stem => {
    // A short register says little about which words are common.
    const size = Math.max(rows, 1000);
    return Math.min(1, Math.max(0.15, Math.log(size / (counts.get(stem) ?? 1)) / Math.log(size / 3)));
  };

export const rowsUnder = (lists: Lists, {term, tag}: Term): number[] =>
  [...(lists.get(term) ?? NONE).filter(posting => posting % TAGS === tag)].map(posting => Math.floor(posting / TAGS));

/** The first place, from `start` on, that holds `posting` or more. */
function seek(list: Uint32Array, posting: number, start: number): number {
  let [low, step] = [start, 1];
  for (; (list[low + step] ?? Infinity) < posting; step *= 2) low += step;
  let high = Math.min(low + step, list.length);
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((list[middle] ?? 0) < posting) low = middle + 1;
    else high = middle;
  }
  return low;
}

type Probe = {list: Uint32Array; weight: number; isWord: boolean};

function seedRows(probes: readonly Probe[], named: readonly number[]): Uint32Array {
  const rows = [...named];
  let read = 0;
  for (const {list} of probes.toSorted((a, b) => a.list.length - b.list.length)) {
    if (read > 0 && read + list.length > POSTINGS_BUDGET) break;
    read += list.length;
    for (const posting of list.subarray(0, LONGEST_FIRST_LIST)) rows.push(Math.floor(posting / TAGS));
  }
  return Uint32Array.from(rows)
    .sort()
    .filter((row, at, all) => row !== all[at - 1]);
}

/** The rows that share the most with the record, by the index alone. */
function shortlist(probes: readonly Probe[], named: readonly number[], most: number): number[] {
  const rows = seedRows(probes, named);
  const scores = new Float32Array(rows.length);
  const lengths = new Uint8Array(rows.length);
  for (const {list, weight, isWord} of probes) {
    for (let at = 0, place = 0; at < rows.length && place < list.length; at++) {
      const first = (rows[at] ?? 0) * TAGS;
      place = seek(list, first, place);
      const tag = (list[place] ?? Infinity) - first;
      if (tag >= TAGS) continue;
      scores[at] = (scores[at] ?? 0) + weight + (isWord ? EXTRA_WORD_COST : 0);
      lengths[at] ||= tag;
    }
  }
  const whole = new Set(named);
  for (const [at, row] of rows.entries()) {
    scores[at] = (scores[at] ?? 0) - EXTRA_WORD_COST * (lengths[at] || 4) + (whole.has(row) ? WHOLE_NAME_WEIGHT : 0);
  }
  const least = scores.toSorted().at(-most) ?? -Infinity;
  const above = rows.filter((_, at) => (scores[at] ?? 0) > least);
  return [...above, ...rows.filter((_, at) => scores[at] === least)].slice(0, most);
}

async function candidates<Row extends Entry>(index: RegisterIndex<Row>, sought: Sought, most: number): Promise<Row[]> {
  const stems = [...new Set(sought.readings.flatMap(({words}) => words.map(stemOf)))];
  const [places, keys, wholes] = [placeTerms(sought.identity), settlingTerms(sought.identity), wholeTerms(sought)];
  const lists = await index.lists([...stems, ...places, ...[...keys, ...wholes].map(({term}) => term)]);
  const probes = [
    ...stems.map(stem => ({list: lists.get(stem) ?? NONE, weight: index.rarity(stem), isWord: true})),
    ...places.map(term => ({list: lists.get(term) ?? NONE, weight: PLACE_WEIGHT, isWord: false})),
  ];
  const named = wholes.flatMap(term => rowsUnder(lists, term));
  const keyed = keys.flatMap(term => rowsUnder(lists, term).slice(0, MOST_KEYED));
  return index.rows([...new Set([...keyed, ...shortlist(probes, named, most)])]);
}

/** The rows of a register that may be this organisation, best first. None means that it is not in the register. */
export async function findMatches<Row extends Entry>(
  index: RegisterIndex<Row>,
  identity: Identity,
  options: Pick<RankOptions, 'keepsAll' | 'most'> = {},
): Promise<Match<Row>[]> {
  const sought = soughtOf(identity);
  const rows = await candidates(index, sought, Math.max(SHORTLIST, options.most ?? 0));
  return rank(sought, rows, {...options, rarity: index.rarity, isComplete: true});
}
