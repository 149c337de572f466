import {keywordsOf} from './highlight.ts';

const OFF_TOPIC = 'Off topic';

/** Reasons with a key of their own. Only the first is about the subject, which is all that a brief can speak of. */
export const STOCK_REASONS: readonly string[] = [OFF_TOPIC, 'Wrong organisation', 'Too old', 'Duplicate'];

/** Something that the brief could rule out, and how many discards speak for that. */
export type BriefEdit = {phrase: string; count: number};

export type Discard = {reason: string; title: string};

const MOST_EDITS = 6;
const LONGEST_PHRASE = 80;
const EXCLUSION = /(?<=^|[.!?\n]\s*)(?:not|exclude|ignore)\b[^.!?\n]*/gi;

/** A brief without its sentences of what is not wanted. */
export const wantedIn = (brief: string): string => brief.replace(EXCLUSION, '');

export const rulesOut = (brief: string, phrase: string): boolean =>
  (brief.match(EXCLUSION) ?? []).some(sentence => sentence.toLowerCase().includes(phrase));

export function withEdit(brief: string, phrase: string): string {
  const before = brief.trim().replace(/(?<=[^.!?])$/, '.');
  return `${before} Not: ${phrase}.`.trim();
}

/**
 * A reason that somebody typed is offered as it is. "Off topic" names no subject, so it offers the words that its
 * titles share and no keeper's has.
 */
export function briefEdits(discards: readonly Discard[], keptTitles: readonly string[]): BriefEdit[] {
  const kept = keywordsOf(keptTitles.join(' '));
  const typed = discards
    .filter(({reason}) => !STOCK_REASONS.includes(reason))
    .map(({reason}) =>
      reason
        .toLowerCase()
        .replace(/[.!?\s]+/g, ' ')
        .trim(),
    )
    .filter(phrase => phrase !== '' && phrase.length <= LONGEST_PHRASE);
  const words = discards
    .filter(({reason}) => reason === OFF_TOPIC)
    .flatMap(({title}) => [...keywordsOf(title)].flatMap(([stem, word]) => (kept.has(stem) ? [] : word)));
  const counted = (phrases: string[], least: number): BriefEdit[] =>
    [...Map.groupBy(phrases, phrase => phrase)]
      .map(([phrase, {length}]) => ({phrase, count: length}))
      .filter(({count}) => count >= least)
      .sort((a, b) => b.count - a.count)
      .slice(0, MOST_EDITS);
  return [
    ...counted(typed, 1),
    ...counted(
      words.filter(word => !typed.includes(word)),
      2,
    ),
  ];
}
