import {expect, test} from 'vitest';
import {parseRetryAfter} from './retry-after.ts';

test.each([
  ['120', 120],
  [' 1.2 ', 2],
  ['0', 0],
  ['Tue, 01 Jun 2027 10:01:00 GMT', 60],
  ['Tue, 01 Jun 2027 09:00:00 GMT', 0],
  ['-5', undefined],
  ['soon', undefined],
  ['', undefined],
])('Retry-After "%s" is %s', (value, seconds) => {
  expect(parseRetryAfter({'retry-after': value}, new Date('2027-06-01T10:00:00Z'))).toBe(seconds);
});
