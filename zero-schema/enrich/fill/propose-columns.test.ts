import {expect, test} from 'vitest';
import {BUILT_IN_PACKS} from '../../packs.ts';
import {proposeColumns} from './propose-columns.ts';

const propose = (columns: Record<string, string[]>) =>
  Object.fromEntries(
    proposeColumns(
      BUILT_IN_PACKS,
      Object.entries(columns).map(([name, texts]) => ({column: {id: name, name}, texts})),
    ),
  );

test('columns are proposed by the headers that people give them', () => {
  expect(
    propose({
      Twitter: ['@averlock', 'https://twitter.com/wren'],
      'LinkedIn URL': [],
      'Charity no.': ['1100000'],
      Email: [],
      ZIP: [],
    }),
  ).toEqual({
    x: 'Twitter',
    linkedin: 'LinkedIn URL',
    'registration-number': 'Charity no.',
    email: 'Email',
    postcode: 'ZIP',
  });
});

test('content rules a header out', () => {
  expect(
    propose({X: ['-0.1276', '2.3522'], Y: ['51.5', '48.8'], Mail: ['yes', 'no'], Address: ['https://a.example']}),
  ).toEqual({});
});

test('content alone finds a column of profiles, but not one of somebody’s own e-mail addresses', () => {
  expect(
    propose({Social: ['linkedin.com/company/a', 'https://uk.linkedin.com/company/b'], Owner: ['me@team.example']}),
  ).toEqual({linkedin: 'Social'});
});

test('of two that fit, the one with fitting values wins', () => {
  expect(propose({Phone: [], Telephone: ['+44 20 7946 0000']})).toEqual({phone: 'Telephone'});
});
