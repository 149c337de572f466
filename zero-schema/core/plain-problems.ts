import type {BaseIssue} from 'valibot';
import {counted, figure} from './words.ts';

/** Names that say too little by themselves. Each keeps the name's words, so that a program's author can find it. */
const LABELS = new Map([
  ['least', 'least confidence'],
  ['acceptAbove', 'accept above this confidence'],
  ['by', 'by this date'],
  ['url', 'web address (URL)'],
]);

const TEXT = 'must be text';
const NUMBER = 'must be a number';
const WHOLE = 'must be a whole number';
const PARTS = 'must be a set of named values';
export const UNFIT = 'is not in a form that Winnow can use';
export const MISSING = 'is missing';

/** By the name that valibot or zod gives a type or a rule. */
export const NEEDS: Record<string, string> = {
  string: TEXT,
  number: NUMBER,
  finite: NUMBER,
  integer: WHOLE,
  safe_integer: WHOLE,
  int: WHOLE,
  boolean: 'must be true or false',
  array: 'must be a list',
  object: PARTS,
  record: PARTS,
  url: 'is not a web address',
  iso_date: 'must be a date such as 2030-01-31',
};

const OR = new Intl.ListFormat('en-GB', {type: 'disjunction'});
export const oneOf = (choices: readonly unknown[]): string =>
  `must be ${OR.format(choices.map(choice => `“${choice}”`))}`;

export function limit(side: 'least' | 'most', bound: number, of: string): string {
  if (of !== 'string' && of !== 'array') return `must be at ${side} ${figure(bound)}`;
  if (side === 'least' && bound === 1) return 'cannot be empty';
  if (side === 'most' && of === 'string') return `is longer than ${figure(bound)} characters`;
  const size = of === 'string' ? counted(bound, 'character') : counted(bound, 'entry', 'entries');
  return side === 'least' ? `needs at least ${size}` : `cannot have more than ${size}`;
}

/** valibot's `message` setting: the words for every rule that has none of its own. */
export function valibotWords({type, input, expected, requirement}: BaseIssue<unknown>): string {
  const [, side] = /^(min|max)_(?:value|length)$/.exec(type) ?? [];
  const of = Array.isArray(input) ? 'array' : typeof input;
  if (side) return limit(side === 'min' ? 'least' : 'most', Number(requirement), of);
  if (type === 'variant' && expected === 'Object') return PARTS;
  if (['picklist', 'literal', 'variant'].includes(type) && expected) {
    return oneOf(expected.replace(/^\(|\)$|"/g, '').split(' | '));
  }
  return NEEDS[type] ?? UNFIT;
}

const wordsOf = (name: string): string =>
  (LABELS.get(name) ?? name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase()).replace(/\bid(?=s?\b)/, 'ID');

/** Such as `“Column ID” in “edits” no. 3`. */
function subjectOf(path: readonly unknown[]): string {
  const parts: string[] = [];
  for (const key of path) {
    parts.unshift(typeof key === 'number' ? `${parts.shift() ?? 'Entry'} no. ${key + 1}` : `“${wordsOf(String(key))}”`);
  }
  return parts.join(' in ').replace(/(?<=^“)./, first => first.toUpperCase());
}

const PREDICATE = /^(is|are|has|holds|must|cannot|may|needs|names|lists)\b/;

/** A problem as a sentence about the value at `path`. One that is a sentence already stays as it is. */
export function problemSentence(path: readonly unknown[], problem: string, whole = 'The request'): string {
  if (/^\p{Lu}.*\.$/u.test(problem)) return problem;
  return `${subjectOf(path) || whole}${PREDICATE.test(problem) ? '' : ':'} ${problem}.`;
}

export const valibotSentence = ({kind, input, message, path}: BaseIssue<unknown>): string =>
  problemSentence(path?.map(({key}) => key) ?? [], kind === 'schema' && input === undefined ? MISSING : message);
