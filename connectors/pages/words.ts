import {foldWords as fold} from '../../zero-schema/core/fold.ts';

/** Pages are always compared by whole words. */
export {fold};

/** A test for any of these comma-separated phrases, as whole words in folded text. A closing "*" allows any ending. */
export function phrases(list: string): RegExp {
  const each = list
    .split(',')
    .filter(phrase => phrase.trim())
    .toSorted((a, b) => b.trim().length - a.trim().length)
    .map(phrase => fold(phrase) + (phrase.trim().endsWith('*') ? '[^ ]*' : ''));
  return new RegExp(`(?<![^ ])(?:${each.join('|')})(?![^ ])`);
}

export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A path's parts as people would read them, without a closing "index.html" or a page extension. */
export const pathSegments = (url: URL): string[] =>
  decoded(url.pathname)
    .replace(/\/(?:index|default)\.\w+(?=\/|$)/i, '')
    .replace(/\.(?:s?html?|php|aspx?|jsp|cfm)$/i, '')
    .split('/')
    .filter(Boolean);
