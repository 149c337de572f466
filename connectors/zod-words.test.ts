import {expect, test} from 'vitest';
import {z} from 'zod';
import {zodSentence, zodWords} from './zod-words.ts';

test.each([
  [{}, '“Name” is missing.'],
  [{name: 3}, '“Name” must be text.'],
  [{name: 'long'}, '“Name” is longer than 3 characters.'],
  [{name: ''}, 'Give a name.'],
  [[], 'The request must be a set of named values.'],
])('zod’s refusal of %j is a plain sentence', (value, sentence) => {
  const {error} = z.object({name: z.string().min(1, 'Give a name.').max(3)}).safeParse(value, {error: zodWords});
  expect(zodSentence(error)).toBe(sentence);
});
