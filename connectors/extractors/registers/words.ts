import {fold} from '../../../zero-schema/core/fold.ts';
import {LEGAL_FORMS, SAME_WORDS, SMALL_WORDS} from './vocabulary.ts';

const PLAIN = /^[ -~]*$/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
/** Stands for a letter or two that a wrong encoding turned into question marks. */
const LOST = '_';
/** A word is indexed by this many letters, so that its endings and late slips do not hide it. */
const STEM_LETTERS = 7;

/** Folded words, with "U.S." and "Children's" each as one. */
export function plainWords(text: string): string[] {
  const joined = fold(text)
    .replace(/_/g, ' ')
    .replace(/[?\ufffd]+(?=[a-z])|(?<=[a-z])\?{2,}/g, LOST)
    .replace(/\b(?:[a-z]\.){2,}(?:[a-z]\b)?|\b[a-z]\.[a-z]\b/g, initials => `${initials.replaceAll('.', '')} `)
    .replace(/\b(?:[dl]|dell)'(?=[a-z]{3})|['`]/g, '');
  if (PLAIN.test(joined)) return joined.match(/\w+/g) ?? [];
  return joined.replace(UNSPACED, ' $& ').match(/[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]*/gu) ?? [];
}

const fitsDamaged = (damaged: string, word: string): boolean =>
  damaged.split(LOST).length <= 6 && new RegExp(`^${damaged.replaceAll(LOST, '.{1,2}')}$`).test(word);

const restored = (word: string): string =>
  (word.includes(LOST) &&
    word.length > 2 &&
    [...SMALL_WORDS, ...SAME_WORDS.keys()].find(known => fitsDamaged(word, known))) ||
  word;

function singular(word: string): string {
  if (word.length < 4 || !word.endsWith('s') || /(?:ss|us|is)$/.test(word)) return word;
  return word.endsWith('ies') && word.length > 5 ? `${word.slice(0, -3)}y` : word.slice(0, -1);
}

function usualSpelling(word: string): string {
  const usual = SAME_WORDS.get(word) ?? singular(word);
  return SAME_WORDS.get(usual) ?? usual;
}

/** A name as it is compared. */
export type Name = {
  /** The words that tell it from others, each in its usual spelling. */
  words: string[];
  /** The same words as they were written. */
  written: string[];
  /** Its legal form, such as "inc". */
  form: string;
};

export function nameOf(text: string): Name {
  const all = plainWords(
    text.replace(/\bunited states(?: of america)?\b/gi, 'USA').replace(/\bunited kingdom\b/gi, 'UK'),
  );
  const telling = all.map(restored).filter(word => !SMALL_WORDS.has(word));
  const written = telling.length > 0 ? telling : all;
  let form = '';
  while (written.length > 1 && LEGAL_FORMS.has(written.at(-1) ?? '')) form = written.pop() ?? '';
  return {words: written.map(usualSpelling), written, form};
}

export const stemOf = (word: string): string => word.slice(0, STEM_LETTERS);

export const initialsOf = (words: readonly string[]): string => words.map(word => word[0]).join('');

/** How many letters must be changed, added, dropped or swapped. Beyond `most`, it gives `most + 1`. */
function edits(a: string, b: string, most: number): number {
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  const [x, y] = [a.slice(start), b.slice(start)];
  if (!x || !y) return Math.min(x.length + y.length, most + 1);
  if (most === 0 || Math.abs(x.length - y.length) > most) return most + 1;
  const swapped = x[0] === y[1] && x[1] === y[0] ? edits(x.slice(2), y.slice(2), most - 1) : most;
  const [restX, restY] = [x.slice(1), y.slice(1)];
  return 1 + Math.min(swapped, edits(restX, restY, most - 1), edits(restX, y, most - 1), edits(x, restY, most - 1));
}

/** From 0 to 1: how likely two different words are one, mistyped, cut short or with another ending. */
export function likeness(a: string, b: string): number {
  if (a.includes(LOST) && a.length > 3 && fitsDamaged(a, b)) return 1;
  if (`${a} ${b}` === 'fund foundation' || `${b} ${a}` === 'fund foundation') return 0.6;
  if (a[0] !== b[0] || /\d/.test(a) || /\d/.test(b)) return 0;
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (short.length < 4) return 0;
  const most = long.length >= 9 ? 2 : 1;
  const distance = long.length >= 5 ? edits(short, long, most) : most + 1;
  if (distance <= most) return 1 - (1.2 * distance) / long.length;
  if (long.length - short.length > 4) return 0;
  if (short.length >= 6 && short.slice(0, 6) === long.slice(0, 6)) return 0.7;
  return long.startsWith(short) ? 0.6 : 0;
}
