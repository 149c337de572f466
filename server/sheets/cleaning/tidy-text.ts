import type {CleaningOf} from '../../../zero-schema/sheets/cleaning/cleaning.ts';

const SMALL_WORDS = new Set('a an and at by for in of on or the to de du des et für und van von der y'.split(' '));

/** Line breaks stay, since a list has a link on each line. Joiners stay, since some scripts spell with them. */
export const trimmed = (text: string): string =>
  text
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[^\S\n]+/g, ' ')
    .replace(/ ?\n ?/g, '\n')
    .trim();

const capital = (word: string): string => word.replace(/^(?:[odl]['’](?=\p{L}{2}))?./u, start => start.toUpperCase());

/** Where a cell has small letters, its capitals were meant: "UNICEF" and "McArthur" keep theirs. */
function titleCase(text: string): string {
  const source = /\p{Ll}/u.test(text) ? text : text.toLowerCase();
  return source.replace(/[\p{L}\p{N}][\p{L}\p{N}\p{M}'’]*/gu, (word, at) => {
    if (/.\p{Lu}/u.test(word)) return word;
    const isInside = source[at - 1] === ' ' && /^ \S/.test(source.slice(at + word.length, at + word.length + 2));
    return isInside && SMALL_WORDS.has(word) ? word : capital(word);
  });
}

const CASES: Record<CleaningOf<'tidy'>['letterCase'], (text: string) => string> = {
  keep: text => text,
  lower: text => text.toLowerCase(),
  upper: text => text.toUpperCase(),
  title: titleCase,
  sentence: text => text.toLowerCase().replace(/(?:^\s*|[.!?]\s+|\n)\p{L}/gu, start => start.toUpperCase()),
};

export const tidy = (text: string, {trim, letterCase}: CleaningOf<'tidy'>): string =>
  CASES[letterCase](trim ? trimmed(text) : text);
