import {diffArrays} from 'diff';
import type {Passage} from '../../../zero-schema/review/updates/passages.ts';

const UNIT = '(?:second|sec|minute|min|hour|hr|day|week|month|year)s?';
/** Figures that move with the clock or with visitors. */
const COUNTERS = new RegExp(
  [
    `\\b(?:\\d+|an?|one) ${UNIT} (?:ago|left|remaining|to go|read)\\b`,
    '\\bvor \\d+ \\p{L}+|\\bil y a \\d+ \\p{L}+|\\bhace \\d+ \\p{L}+',
    '\\d[\\d,.]* ?[km]? (?:views?|visits?|hits|likes?|shares?|comments?|followers?|subscribers?|downloads?)\\b',
    '\\d[\\d,.]* (?:out of \\d+ )?(?:people |users |visitors )?(?:online|found this)',
    '\\b(?:views|visits|visitors?|hits|likes|shares|comments)(?: number| no\\.?|:| #) ?\\d[\\d,.]*',
    '^(?:today is|today’s date|current time|page generated|generated (?:in|on|at)|retrieved|accessed)\\b.*',
    '\\b\\d\\d:\\d\\d:\\d\\d\\b|\\b(?=[a-f]*\\d)[\\da-f]{16,}\\b',
  ].join('|'),
  'giu',
);
/** A sentence of this many words that stands anywhere on the other page has only moved. */
const DISTINCT_WORDS = 5;
const LEAST_LIKENESS = 0.4;
const MOST_EDITS = 2000;
const MOST_PAIRED = 60;

/** Equal for two settings of one sentence, whatever their spacing and counters. */
const keyOf = (sentence: string): string => sentence.normalize('NFC').replace(COUNTERS, '').replace(/\s/g, '');

type Line = {text: string; key: string};
type Hunk = {removed: Line[]; added: Line[]};

const linesOf = (sentences: readonly string[]): Line[] =>
  sentences.map(text => ({text, key: keyOf(text)})).filter(({key}) => /[\p{L}\p{N}]/u.test(key));
const joined = (lines: readonly Line[]): string => lines.map(({key}) => key).join('');
const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+|\p{Sc}/gu) ?? [];

function hunksOf(before: Line[], after: Line[]): Hunk[] {
  const parts = diffArrays(before, after, {comparator: (a, b) => a.key === b.key, maxEditLength: MOST_EDITS});
  if (!parts) return [{removed: before, added: after}];
  const hunks: Hunk[] = [{removed: [], added: []}];
  for (const {added, removed, value} of parts) {
    if (added || removed) hunks.at(-1)?.[added ? 'added' : 'removed'].push(...value);
    else hunks.push({removed: [], added: []});
  }
  return hunks.filter(hunk => joined(hunk.removed) !== joined(hunk.added));
}

function likeness(a: Line, b: Line): number {
  const [one, other] = [new Set(wordsIn(a.text)), new Set(wordsIn(b.text))];
  return (2 * one.intersection(other).size) / (one.size + other.size);
}

/** Sets each new sentence beside the old one that it most resembles. */
function paired({removed, added}: Hunk): Passage[] {
  const left = [...removed];
  const least = removed.length === 1 && added.length === 1 ? 0 : LEAST_LIKENESS;
  const passages = added.map(line => {
    const scores = left.slice(0, MOST_PAIRED).map(old => likeness(old, line));
    const best = Math.max(...scores);
    const [old] = best >= least ? left.splice(scores.indexOf(best), 1) : [];
    return {before: old?.text ?? '', after: line.text};
  });
  return [...passages, ...left.map(({text}) => ({before: text, after: ''}))];
}

/** The sentences that differ between two wordings of a page. Order, repeats and where a block ends are no change. */
export function changedPassages(before: readonly string[], after: readonly string[]): Passage[] {
  const [old, now] = [linesOf(before), linesOf(after)];
  const hunks = hunksOf(old, now);
  const isElsewhere = (other: Line[], side: keyof Hunk) => {
    const [whole, keys] = [joined(other), new Set(other.map(({key}) => key))];
    const moved = new Set(hunks.flatMap(hunk => hunk[side].map(({key}) => key)));
    // A short label, such as "Closed", counts where it takes another's place, even if the page has it already.
    return (line: Line, replaces: boolean): boolean =>
      moved.has(line.key) ||
      (wordsIn(line.text).length >= DISTINCT_WORDS ? whole.includes(line.key) : !replaces && keys.has(line.key));
  };
  const [stays, wasThere] = [isElsewhere(now, 'added'), isElsewhere(old, 'removed')];
  return hunks.flatMap(hunk => {
    const replaces = hunk.added.length === hunk.removed.length;
    const gone = new Set(hunk.removed.filter(line => !stays(line, replaces)).map(({text}) => text));
    const come = new Set(hunk.added.filter(line => !wasThere(line, replaces)).map(({text}) => text));
    return paired(hunk).filter(passage => gone.has(passage.before) || come.has(passage.after));
  });
}

/** True when only punctuation or capitals differ. */
export const isSlight = (passages: readonly Passage[]): boolean =>
  passages.every(({before, after}) => wordsIn(before).join(' ') === wordsIn(after).join(' '));
