import {expect, test} from 'vitest';
import {dateOf, emailOf, isChecked, numberOf, phoneOf} from './cell-values.ts';

test.each([
  ['007', 7],
  [' -3.5 ', -3.5],
  ['1,200.50', 1200.5],
  ['1.200,50', 1200.5],
  ['0,125', 0.125],
  ['12,34,567', 1234567],
  ['€ 40 000', 40000],
  ['-$5', -5],
  ['$-5', -5],
  ['(12)', -12],
  ['250 EUR', 250],
  ['7%', 7],
  ['1e3', 1000],
  ['', null],
  ['about 5', null],
  ['1-2', null],
  ['0x10', null],
])('the number in %j is %s', (text, value) => expect(numberOf(text)).toBe(value));

test.each([
  ['2026-03-04', '2026-03-04'],
  ['2026-03-04T23:30:00+02:00', '2026-03-04'],
  ['4th August 2026', '2026-08-04'],
  ['Sept 4, 2026', '2026-09-04'],
  ['25/12/2026', '2026-12-25'],
  ['12/25/2026', '2026-12-25'],
  ['03.04.2026', '2026-04-03'],
  ['03/04/2026', null],
  ['2026-02-30', null],
  ['soon', null],
])('the day in %j is %s', (text, day) => expect(dateOf(text)).toBe(day && Date.parse(day)));

test('a checkbox reads yes, no and neither', () => {
  expect(['Yes', 'TRUE', '', 'no', 'perhaps'].map(isChecked)).toEqual([true, true, false, false, null]);
});

test.each([
  [' info@trust.example ', 'info@trust.example'],
  ['Press office <press@stiftung-köln.example>', 'press@stiftung-köln.example'],
  ['mailto:a.b+c@trust.example', 'a.b+c@trust.example'],
  ['a@trust.example, b@trust.example', null],
  ['@handle', null],
  ['info@trust', null],
])('the e-mail address in %j is %s', (text, address) => expect(emailOf(text)).toBe(address));

test.each([
  ['+44 (0)20 7946 0958', '+442079460958'],
  ['0049 30 / 123 456-7', '+49301234567'],
  ['(202) 555-0142 ext. 12', '2025550142'],
  ['020 7946 0958', '02079460958'],
  ['112', null],
  ['ask at the desk', null],
  ['020 7946 0958 / 020 7946 0959', null],
])('the phone number in %j is %s', (text, number) => expect(phoneOf(text)).toBe(number));
