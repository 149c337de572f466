import type {FoundItem} from '../../connector.ts';
import type {Score} from './item.ts';
import {meaningfulWords, stem, withoutName} from './terms.ts';

const EXCLUSION =
  /\b(?:not|no|never|nothing|exclud(?:e|ing)|ignor(?:e|ing)|except|without|avoid|skip|leave out)\b([^.;\n]*)/gi;
/** Words that a brief uses to speak of items, not of their subjects. */
const ABOUT_ITEMS = new Set(
  'article coverage news story item mention interested looking want keep find related relevant'.split(' ').map(stem),
);
/** Each hit closes this share of the gap to a full score. */
const STEP = 0.6;
const TEXT_WEIGHT = 0.6;
const HITS_FOR_FULL_SCORE = 3;

/** The brief's words by their stems. */
const termsIn = (text: string): Map<string, string> =>
  new Map(meaningfulWords(text).flatMap(word => (ABOUT_ITEMS.has(stem(word)) ? [] : [[stem(word), word] as const])));

const quoted = (words: string[]): string => words.map(word => `“${word}”`).join(', ');

/** Scores items by the brief's words. A clause such as "not sport" counts against. */
export function keywordScorer(brief: string, name: string): (item: FoundItem) => Score {
  const wanted = termsIn(brief.replace(EXCLUSION, ' '));
  const excluded = termsIn([...brief.matchAll(EXCLUSION)].map(match => match[1]).join(' '));
  const curve = (hits: number): number => 1 - (1 - STEP) ** hits;
  const full = curve(Math.min(wanted.size, HITS_FOR_FULL_SCORE));
  const stemsOf = (text = ''): Set<string> => new Set(meaningfulWords(withoutName(text, name)).map(stem));

  return item => {
    const [title, text] = [stemsOf(item.title), stemsOf(item.excerpt)];
    const inTitle = [...wanted].flatMap(([key, word]) => (title.has(key) ? word : []));
    const inText = [...wanted].flatMap(([key, word]) => (!title.has(key) && text.has(key) ? word : []));
    const against = [...excluded].flatMap(([key, word]) =>
      !wanted.has(key) && (title.has(key) || text.has(key)) ? word : [],
    );
    const fit = wanted.size ? Math.min(1, curve(inTitle.length + TEXT_WEIGHT * inText.length) / full) : 0.5;
    const reasons = [
      inTitle.length > 0 && `the headline has ${quoted(inTitle)}`,
      inText.length > 0 && `the text has ${quoted(inText)}`,
      fit === 0 && 'has none of the brief’s words',
      against.length > 0 && `the brief excludes ${quoted(against)}`,
      'scored by keywords',
    ];
    return {score: Math.round(95 * fit * (against.length ? 0.2 : 1)), reasons: reasons.flatMap(each => each || [])};
  };
}
