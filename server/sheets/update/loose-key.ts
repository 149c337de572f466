export const withoutZeros = (text: string): string => text.replace(/^0+(?=\d+$)/, '');

/** Most keys differ from their loose form by case alone. */
const UNTIDY = /^[\s'+\d]|\s$|\s\s|[^\S ]/;

/** Equal for a key and what spreadsheets make of it: an apostrophe, spaces, lost zeros, ".0" or another case. */
export const looseKey = (key: string): string =>
  (UNTIDY.test(key)
    ? withoutZeros(
        key
          .trim()
          .replace(/\s+/g, ' ')
          .replace(/^'/, '')
          .replace(/(?<=^\d+)\.0+$/, '')
          .replace(/^\+(?=\d+$)/, ''),
      )
    : key
  ).toLowerCase();

/** A long number as a spreadsheet shortens it, such as 1.23457E+11. Its last digits are gone. */
export const isShortened = (key: string): boolean => /^\d(?:[.,]\d+)?E\+\d\d$/.test(key.trim());
