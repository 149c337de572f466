const PLAIN: Record<string, string> = {ß: 'ss', ø: 'o', æ: 'ae', œ: 'oe', ł: 'l', ı: 'i', đ: 'd', ς: 'σ'};

/** Lower-case words without accents or punctuation, so that a menu's "Actualités" and a path's "actualites" match. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  // Unicode's classes are slow, and most text needs none of them.
  if (!/[^\n -~]/.test(lower)) return lower.replace(/[^a-z\d]+/g, ' ').trim();
  return lower
    .normalize('NFKD')
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .replace(/[ßøæœłıđς]/g, letter => PLAIN[letter] ?? letter)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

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
