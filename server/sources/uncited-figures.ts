export type Sentence = {line: number; text: string};
type Cited = {start: number; end: number; marker: string | null};

/** These stand in for a citation: a marker belongs to the sentence before it, and a link may open one. */
const [MARK, LINK] = ['\ue000', '\ue001'];
const SENTENCE =
  /\S.*?(?:[.!?]["”’)*_]*(?:\s*\ue000)*(?=\s+["“‘(*_]*[\p{Lu}\p{Lo}\p{N}\p{Sc}\ue001])|[。！？]\ue000*|$)/gsu;
/** Numbers that claim nothing: a year or a date, a place in the document, a name such as COVID-19. */
const NOT_A_FIGURE =
  /(?<![\p{Sc}\d.,])\b(?:\d{1,2} \p{Lu}\p{Ll}+ |\p{Lu}\p{Ll}+ \d{1,2}, )?(?:1[5-9]|20)\d\d(?:s|(?:[-–/]\d{2,4}){1,2})?\b(?![.,]\d|\s?%)|\b(?:[Ss]ection|[Tt]able|[Ff]igure|[Cc]hapter|[Pp]age|[Pp]art|[Ss]tep|[Aa]ppendix) \d+(?:\.\d+)*|\b(?!USD|EUR|GBP)\p{Lu}[A-Za-z]*-?\d+/gu;
const FIGURE = /\p{Nd}|\b(?:per ?cent|[mb]illions?|(?:two|three)[- ](?:thirds|quarters|fifths))\b/iu;

/** The sentences of one passage of a draft that give a figure and cite nothing. */
export function uncitedFiguresIn(text: string, start: number, end: number, citations: readonly Cited[]): Sentence[] {
  let prose = text
    .slice(start, end)
    .replace(/`[^`]*`|!\[[^\]]*\]\([^)]*\)|<\/?[a-z][^<>]*>/g, hidden => ' '.repeat(hidden.length));
  for (const each of citations.filter(each => each.start >= start && each.end <= end)) {
    const mask = (each.marker ? MARK : LINK).repeat(each.end - each.start);
    prose = prose.slice(0, each.start - start) + mask + prose.slice(each.end - start);
  }
  return [...prose.matchAll(SENTENCE)]
    .filter(([words]) => !/[\ue000\ue001]|\[needs source\]/.test(words) && FIGURE.test(words.replace(NOT_A_FIGURE, '')))
    .map(({0: words, index}) => ({
      line: text.slice(0, start + index).split('\n').length,
      text: text
        .slice(start + index, start + index + words.length)
        .replace(/\s+/g, ' ')
        .trim(),
    }));
}
