import {expect, test} from 'vitest';
import {readAddresses} from './read-addresses.ts';

test.each([
  ['htp://acme.example', 'https://acme.example/'],
  [' http://https://acme.example/news ', 'https://acme.example/news'],
  ['www,acme.example', 'https://www.acme.example/'],
])('“%s” is a slip for %s', (text, address) =>
  expect(readAddresses(text)).toEqual({addresses: [address], isSlip: true}),
);

test.each([
  ['formerly www.old.example, now acme.example', ['https://www.old.example/', 'https://acme.example/']],
  ['www.acme.example (hacked, do not use)', ['https://www.acme.example/']],
  ['htp://acme.example/(hacked)', ['https://acme.example/']],
  ['htp://acme.example/ closed', ['https://acme.example/']],
  ['not www.acme.example', ['https://www.acme.example/']],
  ['info@acme.example', []],
  ['none, e.g. closed', []],
])('“%s” is more than a slip', (text, addresses) => expect(readAddresses(text)).toEqual({addresses, isSlip: false}));
