import {expect, test} from 'vitest';
import {readRecipients, writeRecipients} from './recipients.ts';

test.each([
  ['a@client.test, b@client.test;\n\n', 'a@client.test\nb@client.test'],
  [
    'Grants desk <a@client.test>, "Desk, Press" <b@client.test>',
    'Grants desk <a@client.test>\nDesk, Press <b@client.test>',
  ],
  ['Desk, Press <b@client.test>', 'Desk, Press <b@client.test>'],
  ['a@client.test, no address', 'a@client.test\nno address'],
])('%j names %j', (typed, read) => {
  expect(writeRecipients(readRecipients(typed))).toBe(read);
});
