import {expect, test} from 'vitest';
import {countryCode} from '../../core/countries.ts';
import {FIELDS} from './fields.ts';
import {doubtAbout, valueKey} from './values.ts';

test.each([
  ['phone', '+44 20 7946 0000', '020 7946 0000', '020 7946 0001'],
  ['email', 'Hello@Averlock.example', 'mailto:hello@averlock.example', 'press@averlock.example'],
  ['address', '4 Quay Street, Bath', '4 Quay Street\nBATH', '14 Quay Street, Bath'],
  ['registration-number', 'EIN 12-3456789', '123456789', '12-3456780'],
  [
    'apply-page',
    'https://www.averlock.example/apply/',
    'http://averlock.example/apply',
    'https://averlock.example/applying',
  ],
])('%s: two spellings are one value, and a third differs', (key, one, same, other) => {
  expect(valueKey(FIELDS[key], same)).toBe(valueKey(FIELDS[key], one));
  expect(valueKey(FIELDS[key], other)).not.toBe(valueKey(FIELDS[key], one));
});

test('a link for another platform is questioned', () => {
  expect(doubtAbout(FIELDS.x, 'linkedin.com/company/averlock')).toBe('This looks like a link to LinkedIn, not to X.');
  expect(doubtAbout(FIELDS.mastodon, 'https://www.youtube.com/@averlock')).toMatch(/YouTube/);
  expect(doubtAbout(FIELDS.x, 'https://twitter.com/averlock')).toBeUndefined();
  expect(doubtAbout(FIELDS.x, '@averlock')).toBeUndefined();
});

test('a row’s country is read from its code or its name', () => {
  expect(['de', 'Deutschland', 'Allemagne', 'UK', 'Scotland', 'U.S.A.', 'Narnia', ''].map(countryCode)).toEqual([
    'DE',
    'DE',
    'DE',
    'GB',
    'GB',
    'US',
    undefined,
    undefined,
  ]);
});
