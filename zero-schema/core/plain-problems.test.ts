import * as v from 'valibot';
import {expect, test} from 'vitest';
import {acceptBest} from '../enrich/batches/verbs.ts';
import {VERBS} from '../verbs.ts';
import {Refusal} from './verbs/refusal.ts';
import {parseArgs} from './verbs/verb.ts';

function refusalOf(schema, value): string | undefined {
  try {
    parseArgs(schema, value);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

test('a refusal is a sentence that names the value and its rule', () => {
  const args = {sheetId: 'a', bundleKey: 'email', filter: []};
  expect(refusalOf(acceptBest.args, {...args, least: 101})).toBe('“Least confidence” must be at most 100.');
  expect(refusalOf(acceptBest.args, 7)).toBe('The request must be a set of named values.');
  const edits = v.object({edits: v.array(v.object({columnId: v.string(), as: v.picklist(['a', 'b', 'c'])}))});
  expect(refusalOf(edits, {edits: [{}]})).toBe('“Column ID” in “edits” no. 1 is missing.');
  expect(refusalOf(edits, {edits: [{columnId: '', as: 1}]})).toBe('“As” in “edits” no. 1 must be “a”, “b” or “c”.');
  const steps = v.object({steps: v.pipe(v.array(v.string()), v.minLength(1, 'choose at least one'))});
  expect(refusalOf(steps, {steps: []})).toBe('“Steps”: choose at least one.');
});

function partsOf(schema, found = new Set()) {
  if (found.has(schema)) return found;
  found.add(schema);
  const {entries = {}, options = [], pipe = [], wrapped, item, key, value, getter} = schema;
  for (const part of [...Object.values(entries), ...options, ...pipe, wrapped, item, key, value, getter?.()]) {
    if (part?.kind === 'schema') partsOf(part, found);
  }
  return found;
}

/** Values of every type, and those just past each of the schema's bounds. */
function wrongValues({pipe = []}) {
  const bounds = pipe.map(({requirement}) => requirement).filter(bound => typeof bound === 'number');
  const lengths = pipe.filter(({type}) => type === 'max_length').map(({requirement}) => requirement + 1);
  return [
    ...[undefined, null, true, '', ' ', '\0', '{{', 'no such thing', -1, 0.5, Infinity, [], [null], {}, {kind: '?'}],
    ...bounds.flatMap(bound => [bound - 1, bound + 1]),
    ...lengths.flatMap(length => ['a'.repeat(length), Array(Math.min(length, 20_000)).fill('a')]),
  ];
}

test('no part of any verb’s arguments is refused in a developer’s words', () => {
  const parts = new Set();
  for (const {args} of VERBS) partsOf(args, parts);
  const messages = new Set<string>();
  for (const part of parts) {
    for (const value of wrongValues(part)) messages.add(refusalOf(v.object({value: part}), {value}));
  }
  messages.delete(undefined);
  const developers = /Invalid|Expected|received|undefined|null|NaN|Object|[<>]=|\||\b[a-z]+[A-Z][a-z]|\.\.$/;
  expect([...messages].filter(message => developers.test(message) || !/^[“A-Z].*\.$/s.test(message))).toEqual([]);
  expect(messages.size).toBeGreaterThan(100);
});
