import {fold} from '../../../zero-schema/core/fold.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {figure} from '../../../zero-schema/core/words.ts';
import type {Likeness, NearGroup} from '../../../zero-schema/sheets/cleaning/cleaning.ts';
import {nameKey} from '../../../zero-schema/sheets/duplicates/identity-keys.ts';
import {trimmed} from './tidy-text.ts';

const MAX_SPELLINGS = 20_000;
/** One letter makes another word of a short one, such as Iran and Iraq. */
const SHORTEST_MISSPELT = 5;
const LONGEST_MISSPELT = 60;
/** A number keeps its sign and marks, and a symbol counts as a word, so that -1.5 is not 15, nor C++ C. */
const TOKEN = /(?:(?<!\S)-)?\d+(?:[.,:/-]\d+)*|[\p{L}\p{M}]+|[\p{S}#%@]/gu;

function wordsKey(text: string): string {
  const plain = fold(text)
    .replace(/(?<=\p{L})'|(?<=(?<!\p{L})\p{L})\./gu, '')
    .replaceAll('&', ' and ');
  const tokens = plain.match(TOKEN) ?? [plain.trim()];
  return (/\d/.test(plain) ? tokens : tokens.toSorted()).join(' ');
}

/** Two values that share one of these differ by a letter added, dropped, changed or moved, and not in any figure. */
function spellings(text: string): string[] {
  const key = nameKey(text);
  const figures = wordsKey(text)
    .replace(/[\p{L}\p{M} ]+/gu, ' ')
    .trim();
  const canSlip = key.length >= SHORTEST_MISSPELT && key.length <= LONGEST_MISSPELT;
  const shorter = canSlip ? Array.from(key, (_, at) => key.slice(0, at) + key.slice(at + 1)) : [];
  return key ? [key, ...shorter].map(each => `${figures} ${each}`) : [];
}

const rowsIn = (group: NearGroup): number => group.reduce((sum, {rows}) => sum + rows, 0);
const mostRowsFirst = (a: NearGroup, b: NearGroup): number => rowsIn(b) - rowsIn(a);

/** A group joins a larger one that it is near itself, never through a third, so that no chain of slips forms. */
function joinMisspelt(groups: NearGroup[]): NearGroup[] {
  if (groups.length > MAX_SPELLINGS) {
    const limit = `Spellings are compared among at most ${figure(MAX_SPELLINGS)} different values`;
    throw new Refusal('limit', `${limit}, and these rows have ${figure(groups.length)}. Filter them first.`);
  }
  const leaders = new Map<string, NearGroup>();
  return groups.toSorted(mostRowsFirst).filter(group => {
    const keys = spellings(group[0]?.text ?? '');
    const [leader] = keys.flatMap(key => (leaders.has(key) ? [leaders.get(key)] : []));
    if (leader) leader.push(...group);
    else for (const key of keys) leaders.set(key, group);
    return !leader;
  });
}

/** Of values that are as common as each other, one without stray spaces and in mixed case is likelier to be right. */
const neatness = (text: string): number =>
  2 * Number(text === trimmed(text)) + Number(/\p{Lu}/u.test(text) && /\p{Ll}/u.test(text));

export function groupNearValues(counts: ReadonlyMap<string, number>, likeness: Likeness): NearGroup[] {
  const values = Array.from(counts, ([text, rows]) => ({text, rows}))
    .filter(({text}) => text.trim())
    .sort((a, b) => b.rows - a.rows || neatness(b.text) - neatness(a.text));
  const sameWords = [...Map.groupBy(values, ({text}) => wordsKey(text)).values()];
  const groups = likeness === 'spelling' ? joinMisspelt(sameWords) : sameWords;
  return groups.filter(group => group.length > 1).sort(mostRowsFirst);
}
