import type {Json} from '../../../zero-schema/core/json.ts';
import {literally} from '../../../zero-schema/core/literally.ts';

const ERASED = '[erased]';
const ERASED_ID = 'erased';
/** An id stands alone, or in a link, where it may be between escapes. */
const TOKEN = /%[\dA-F]{2}|[\w.:-]+/g;
const IN_WORD = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}_]/u;

/** One word keeps its case, so that a record called "Pending" is not found in a status. */
function finderOf(values: readonly string[], flags: string): RegExp[] {
  const edge = (character = '', look: string): string => (IN_WORD.test(character) ? `(${look}${IN_WORD.source})` : '');
  const patterns = values
    .toSorted((a, b) => b.length - a.length)
    .map(value => edge(value[0], '?<!') + literally(value) + edge(value.at(-1), '?!'));
  return patterns.length > 0 ? [new RegExp(patterns.join('|'), flags)] : [];
}

/** Finds and removes what points at erased rows, or repeats their values, in a row that stays. */
export class Traces {
  readonly #ids: ReadonlySet<string>;
  readonly #finders: RegExp[];

  constructor(ids: ReadonlySet<string>, values: readonly string[] = []) {
    this.#ids = ids;
    const {phrases = [], words = []} = Object.groupBy(values, value => (/[ .@]/.test(value) ? 'phrases' : 'words'));
    this.#finders = [...finderOf(phrases, 'giu'), ...finderOf(words, 'gu')];
  }

  /** Whether it holds an erased id. The lists inside it count only with `inLists`. */
  points(value: unknown, inLists = true): boolean {
    if (typeof value === 'string') return value.match(TOKEN)?.some(token => this.#ids.has(token)) ?? false;
    if (typeof value !== 'object' || value === null || (!inLists && Array.isArray(value))) return false;
    return Object.values(value).some(part => this.points(part, inLists));
  }

  /** A list loses its entries about an erased row, and a text the erased values. */
  without(value: Json): Json {
    if (typeof value === 'string') {
      const unlinked = value.replace(TOKEN, token => (this.#ids.has(token) ? ERASED_ID : token));
      return this.#finders.reduce((text, finder) => text.replace(finder, ERASED), unlinked);
    }
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.filter(part => !this.points(part, false)).map(part => this.without(part));
    const entries = Object.entries(value).filter(([key]) => !this.#ids.has(key));
    return Object.fromEntries(entries.map(([key, part]) => [key, this.without(part as Json)]));
  }

  /** Whether it holds an erased id or value. */
  isIn(value: unknown): boolean {
    return JSON.stringify(this.without(value as Json)) !== JSON.stringify(value);
  }
}
