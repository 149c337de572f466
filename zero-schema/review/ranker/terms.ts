export type RankedText = {
  title: string;
  text?: string | null;
  /** Facts that count as one term each and are shown as written, such as "publisher: Estuary Post". */
  features?: readonly string[];
};

/** Chinese, Japanese and Thai have no spaces, so each character is a word and pairs do the work. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{N}][\p{L}\p{N}\p{M}]+/gu;
/** The opening of a long article says what it is about. */
const MAX_CHARACTERS = 6000;
/** Words are known by their first letters, which joins "donation" and "donating" in any language without a stemmer. */
const STEM = 6;

const wordsOf = (text: string): string[] => text.slice(0, MAX_CHARACTERS).toLowerCase().match(WORD) ?? [];

const SLOT_BITS = 22;
const slotOf = (hash: number): number => Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> (32 - SLOT_BITS);
export const SLOTS = 2 ** SLOT_BITS;

function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}

/** Visits each word, pair of words and feature. Terms are hashed, so that millions of pairs need no strings. */
export function forEachTerm(item: RankedText, visit: (slot: number, word: string, before?: string) => void): void {
  // The title counts twice.
  for (const part of [item.title, item.title, item.text ?? '']) {
    let before: string | undefined;
    let beforeHash = 0;
    for (const word of wordsOf(part)) {
      const hash = hashOf(word.slice(0, STEM));
      visit(slotOf(hash), word);
      if (before) visit(slotOf(Math.imul(beforeHash, 0x9e3779b1) + hash), word, before);
      before = word;
      beforeHash = hash;
    }
  }
  for (const feature of item.features ?? []) visit(slotOf(hashOf(`#${feature}`)), feature);
}
