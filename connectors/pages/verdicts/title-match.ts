import {fold} from '../words.ts';

const FILLER = new Set(
  `a an the and or of to in on at by for with from as is are was be it its this that s how what why you your pdf www com
  org der die das ein eine und von zu den dem im mit fur ist le la les l d de des du et un une en pour el los las del y
  que para con por il di e per da do het een van`.split(/\s+/),
);
/** Words are compared by their start, so that endings do not matter. */
const STEM = 6;
const LEAST_JACCARD = 0.3;
const LEAST_COVERAGE = 0.7;

/** Japanese and Chinese have no spaces, and unrelated titles share single characters, so pairs are compared. */
const WORD_OR_PAIR =
  /(?=([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]{2}))|[^ \p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]+/gu;

function termsOf(text: string): Set<string> {
  const words = [...fold(text).matchAll(WORD_OR_PAIR)].map(([word, pair]) => pair ?? word);
  return new Set(words.filter(word => !FILLER.has(word)).map(word => word.replace(/(?<=...)s$/, '').slice(0, STEM)));
}

const YEARS = /(?<!\d)((?:19|20)\d\d)(?:[-–/](\d\d)(?![-/\d]))?(?!\d)/g;
const INSTALMENT = /\b(?:part|volume|vol|issue|chapter|edition|no|q)\.? ?(\d+)\b/gi;

/** What tells one report of a series from the next: its years, and its number. */
function editionOf(title: string): Set<string>[] {
  // In "Author (2024). Title", the year is when it came out.
  const text = title.normalize('NFKC').replace(/\(\d{4}[a-z]?\)[.:,]/, '');
  const years = [...text.matchAll(YEARS)].flatMap(([, year = '', next]) =>
    next ? [year, year.slice(0, 2) + next] : year,
  );
  return [new Set(years), new Set([...text.matchAll(INSTALMENT)].map(([, number = '']) => number))];
}

/** True if the texts that name an edition all name another than the claim does. */
const isOtherEdition = (claimed: string, texts: string[]): boolean =>
  editionOf(claimed).some((claim, kind) => {
    const named = texts.flatMap(text => editionOf(text)[kind] ?? []).filter(marks => marks.size > 0);
    return named.length > 0 && !named.some(marks => claim.isSubsetOf(marks) || marks.isSubsetOf(claim));
  });

export type Naming = {
  titles: string[];
  /** The site's names. Every page there shares them, so they prove nothing. */
  site: string;
  /** Text in which the title should stand, for documents whose stated title cannot be trusted. */
  opening: string[];
};

/** False only when the claim and the page both name something, and not the same thing. */
export function matchesClaim(claimed: string, {titles, site, opening}: Naming): boolean {
  const siteTerms = termsOf(site);
  const own = (text: string) => termsOf(text).difference(siteTerms);
  // Search engines cut long titles, sometimes inside a word.
  const claim = own(claimed.replace(/^https?:\/\/\S+$/, '').replace(/\S*(?:\.{3}|…)\s*$/, ''));
  const named = titles.map(own).filter(terms => terms.size);
  if (!claim.size || (!named.length && !opening.length)) return true;
  const shared = (terms: Set<string>) => claim.intersection(terms).size;
  const covers = (terms: Set<string>) => shared(terms) >= LEAST_COVERAGE * claim.size;
  const isAlike = (terms: Set<string>) =>
    shared(terms) >= LEAST_JACCARD * claim.union(terms).size || (terms.size > 1 && terms.isSubsetOf(claim));
  const alike = [
    ...titles.filter(title => isAlike(own(title)) || covers(own(title))),
    ...opening.filter(line => covers(own(line))),
  ];
  return alike.length > 0 && !isOtherEdition(claimed, alike);
}
