import {fold} from '../../core/fold.ts';

export type Span = {text: string; start: number; mark: 'name' | 'brief' | null};

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
/** "Schools" and "schooling" are found by their first letters, as in the ranker. */
const STEM = 6;
const FILLER = new Set(
  `the and for not but our its are was has any all who how new about also from that this these those their them they
  with what when where which into over only more most such than have will would should want interested anything
  especially including skip ignore exclude`.split(/\s+/),
);

const stemOf = (word: string): string => fold(word).replace(/s$/, '').slice(0, STEM);

/** The words of a text that say what it is about, by their stems. */
export function keywordsOf(text: string): Map<string, string> {
  const words = (text.match(WORD) ?? []).filter(word => word.length > 2 && !FILLER.has(fold(word)));
  return new Map(words.map(word => [stemOf(word), word.toLowerCase()]));
}

/** Splits a text around an organisation's name and the words of a brief. The spans join up to the very same text. */
export function highlighter(name: string, brief: string): (text: string) => Span[] {
  const nameWords = (name.replace(/^\s*the\s+/i, '').match(WORD) ?? []).map(fold);
  const stems = keywordsOf(brief);

  function marksIn(text: string): [start: number, end: number, mark: Span['mark']][] {
    const marks: ReturnType<typeof marksIn> = [];
    const words = [...text.matchAll(WORD)];
    for (let index = 0; index < words.length; index++) {
      const word = words[index] as RegExpExecArray;
      const last = words[index + nameWords.length - 1];
      const within = UNSPACED.test(name) ? word[0].indexOf(name.trim()) : -1;
      if (last && nameWords.length > 0 && nameWords.every((each, n) => fold(words[index + n]?.[0] ?? '') === each)) {
        marks.push([word.index, last.index + last[0].length, 'name']);
        index += nameWords.length - 1;
      } else if (within >= 0) marks.push([word.index + within, word.index + within + name.trim().length, 'name']);
      else if (stems.has(stemOf(word[0]))) marks.push([word.index, word.index + word[0].length, 'brief']);
    }
    return marks;
  }

  return text => {
    const spans: Span[] = [];
    let at = 0;
    for (const [start, end, mark] of marksIn(text)) {
      spans.push({text: text.slice(at, start), start: at, mark: null}, {text: text.slice(start, end), start, mark});
      at = end;
    }
    return [...spans, {text: text.slice(at), start: at, mark: null}].filter(span => span.text !== '');
  };
}
