const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
/** A figure keeps its sign and separators, so that "1.5" is not found in "1, 5" nor "5" in "3.5". */
const WORD = /(?:(?<![\p{L}\p{N}])-)?\p{N}+(?:[.,]\p{N}+)*|[\p{L}\p{M}]+|[%\p{Sc}]/gu;
/** An ellipsis, or words that the quoter put in brackets. */
const OMISSION = /\.\s?\.\s?\.|…|\[[^\]]*\]/;

const wordsOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\]\([^)\s]*\)|\p{Cf}/gu, '')
    .replaceAll('−', '-')
    .replace(UNSPACED, ' $& ')
    .match(WORD)
    ?.join(' ') ?? '';

/** Tests whether a text has a quotation's words, in order. Case, punctuation, spacing and marked omissions are free. */
export function quoteFinder(text: string): (quotation: string) => boolean {
  const haystack = ` ${wordsOf(text)} `;
  function holds(parts: string[]): boolean {
    let from = 0;
    for (const part of parts) {
      const at = haystack.indexOf(` ${part} `, from);
      if (at < 0) return false;
      from = at + part.length + 1;
    }
    return parts.length > 0;
  }
  return quotation => {
    // "[T]he" only changes a letter's case.
    const plain = quotation.replace(/\[(\p{L})\](?=\p{L})/gu, '$1');
    return holds(plain.split(OMISSION).map(wordsOf).filter(Boolean));
  };
}
