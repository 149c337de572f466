import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {mergeText} from './merge-text.ts';

test.each([
  [
    'A small fund. It gives yearly.',
    'A large fund. It gives yearly.',
    'A small fund. It gives monthly.',
    'A large fund. It gives monthly.',
  ],
  ['One two three', 'Zero One two three', 'One two three four', 'Zero One two three four'],
  ['One two three', 'One 2 three', 'One 2 three!', 'One 2 three!'],
  ['One two', 'One two three', 'One two four', undefined],
  ['', 'Mine', 'Theirs', undefined],
  ['One two three', '', 'One 2 three', undefined],
])('%j, changed to %j and to %j, becomes %j', (base, mine, theirs, merged) => {
  expect(mergeText(base, mine, theirs)).toBe(merged);
});

test('a merge never drops a word that either person added', () => {
  const withWord = (words: string[], at: number, word: string) =>
    words.toSpliced(at % (words.length + 1), at % 2, word).join(' ');
  fc.assert(
    fc.property(fc.array(fc.constantFrom('a', 'b', 'c')), fc.nat(), fc.nat(), (words, mine, theirs) => {
      const merged = mergeText(words.join(' '), withWord(words, mine, 'mine'), withWord(words, theirs, 'theirs'));
      if (merged !== undefined) expect(merged.split(' ')).toEqual(expect.arrayContaining(['mine', 'theirs']));
    }),
    {seed: 20, numRuns: 500},
  );
});
