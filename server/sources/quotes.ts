import {shorten} from '../../connectors/providers/shared/text.ts';

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
/** A figure keeps its sign and separators, so that "1.5" is not found in "1, 5". Nor is "can" found in "can't". */
const WORD = new RegExp(
  `[${UNSPACED}]|(?:(?<![\\p{L}\\p{N}])-)?\\p{N}+(?:[.,]\\p{N}+)*|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+(?:(?<=n)'t\\b)?|[%\\p{Sc}]`,
  'giu',
);
/** An ellipsis, or words that the quoter put in brackets. */
const BREAK = /\[?(?:\.\s?\.\s?\.|…)\]?|\[([^\]]*)\]/;
const whole = (words: string): RegExp =>
  new RegExp(`(?<!\\p{L})(?:${words.trim().split(/\s+/).join('|')})(?!\\p{L})`, 'iu');
const NEGATION = whole(`
  no not never none nor neither nothing nobody nowhere cannot without hardly scarcely barely rarely seldom unless except
  unable unlikely false(?:ly)? untrue fail(?:s|ed|ing|ure)? den(?:y|ies|ied) refus(?:e|es|ed) lack(?:s|ed|ing)? \\p{L}+n't
  nicht nie niemals kein\\p{L}* ohne ne pas jamais sans aucune? nunca ningun\\p{L}* sin não sem non mai senza niet geen
  nooit zonder inte ikke aldrig не нет без`);
const UNSPACED_NEGATION = /[不没沒未无無非否]|ない|なかっ|ません|ไม่/;
const FIGURE = whole(`
  zero two three four five six seven eight nine ten eleven twelve \\p{L}+teen (?:twen|thir|for|fif|six|seven|eigh|nine)ty
  (?:hundred|thousand|[mb]illion|dozen|quarter|third)s? half twice percent`);
/** How many places that begin alike are tried. */
const MOST_STARTS = 200;
const LONGEST_SHOWN = 300;

/** A quotation that is in its source. `changes` says what it leaves out or puts in, and is empty if it is unbroken. */
export type QuoteMatch = {changes: string; mayMislead: boolean};

const tidied = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/\]\([^)\s]*\)|\p{Cf}/gu, '')
    .replaceAll('−', '-')
    .replaceAll('’', "'");
const wordsOf = (text: string): string[] => text.match(WORD)?.map(word => word.toLowerCase()) ?? [];

const isWeighty = (words: string): boolean =>
  /\p{N}/u.test(words) || [NEGATION, UNSPACED_NEGATION, FIGURE].some(pattern => pattern.test(words));

/** Looks for quotations in a text. Case, punctuation and spacing are free, and marked changes are reported. */
export function quoteFinder(source: string): (quotation: string) => QuoteMatch | undefined {
  const text = tidied(source);
  const tokens = [...text.matchAll(WORD)];
  const words = tokens.map(([word]) => word.toLowerCase());

  function indexOf(part: string[], from: number): number {
    for (let at = words.indexOf(part[0] ?? '', from); at >= 0; at = words.indexOf(part[0] ?? '', at + 1))
      if (part.every((word, offset) => words[at + offset] === word)) return at;
    return -1;
  }

  /** The stretches between the parts, where the parts stand closest together. */
  function gapsBetween([first = [], ...rest]: string[][]): string[] | undefined {
    let best: {gaps: string[]; length: number} | undefined;
    for (
      let start = indexOf(first, 0), tries = 0;
      start >= 0 && tries < MOST_STARTS;
      start = indexOf(first, start + 1), tries++
    ) {
      let end = start + first.length;
      const gaps: string[] = [];
      for (const part of rest) {
        const at = indexOf(part, end);
        if (at < 0) return best?.gaps;
        if (at > end) gaps.push(text.slice(tokens[end]?.index, tokens[at]?.index).trim());
        end = at + part.length;
      }
      if (!best || end - start < best.length) best = {gaps, length: end - start};
    }
    return best?.gaps;
  }

  return quotation => {
    // "[T]he" only changes a letter's case.
    const plain = tidied(quotation).replace(/\[(\p{L})\](?=\p{L})/gu, '$1');
    if (indexOf(wordsOf(plain), 0) >= 0) return {changes: '', mayMislead: false};
    const pieces: (string | undefined)[] = plain.split(BREAK);
    const parts = pieces
      .flatMap((piece = '', at) => (at % 2 === 0 ? [wordsOf(piece)] : []))
      .filter(part => part.length);
    const inserted = pieces.flatMap((piece, at) => (at % 2 === 1 && piece?.trim()) || []);
    const omitted = gapsBetween(parts);
    if (!omitted) return undefined;
    const say = (verb: string, stretches: string[]): string[] =>
      stretches.length > 0
        ? [`${verb} ${stretches.map(each => `“${shorten(each, LONGEST_SHOWN)}”`).join(' and ')}`]
        : [];
    return {
      changes: `It ${[...say('leaves out', omitted), ...say('puts in', inserted)].join(', and ')}.`,
      mayMislead: [...omitted, ...inserted].some(isWeighty),
    };
  };
}
