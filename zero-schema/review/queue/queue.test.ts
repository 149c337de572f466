import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {rulesOut, wantedIn, withEdit} from './brief-edits.ts';
import {highlighter} from './highlight.ts';
import {decisionsAMinute} from './pace.ts';

const marked = (name: string, brief: string, text: string) =>
  highlighter(name, brief)(text).flatMap(span => (span.mark ? `${span.mark}: ${span.text}` : []));

test('the whole name is marked however it is cased or accented, and the brief by its stems', () => {
  expect(
    marked('The Élan Fund', 'Grants for schools', 'ELAN  fund gave a grant for schooling. The fund grew.'),
  ).toEqual(['name: ELAN  fund', 'brief: grant', 'brief: schooling']);
  expect(marked('青山基金', '', '今年青山基金资助了学校')).toEqual(['name: 青山基金']);
});

test('highlighting never changes the text', async () => {
  const words = fc.array(fc.oneof(fc.constantFrom('a (b', 'fund', ' ', '基金', '<b>'), fc.string({unit: 'binary'})));
  const text = words.map(parts => parts.join(''));
  await fc.assert(
    fc.property(text, text, text, (name, brief, body) => {
      expect(
        highlighter(
          name,
          brief,
        )(body)
          .map(span => span.text)
          .join(''),
      ).toBe(body);
    }),
    {seed: 4},
  );
});

test('an edit rules a phrase out, and is then neither offered nor highlighted', () => {
  const brief = withEdit('Notable grants', 'match reports');
  expect(brief).toBe('Notable grants. Not: match reports.');
  expect([rulesOut(brief, 'match reports'), rulesOut(brief, 'grants')]).toEqual([true, false]);
  expect(marked('', wantedIn(brief), 'A grant and a match')).toEqual(['brief: grant']);
});

test('the pace counts a bulk action once, and starts again after a break', () => {
  const times = [1_000_000, 997_000, 997_000, 994_000, 500_000];
  expect(decisionsAMinute(times, 1_001_000)).toBe(20);
  expect(decisionsAMinute(times, 2_000_000)).toBeNull();
  expect(decisionsAMinute(times.slice(0, 2), 1_001_000)).toBeNull();
});
