import {expect, test} from 'vitest';
import {readAmount} from './amounts.ts';
import {suggestAnswers} from './answers.ts';

const now = new Date('2025-03-13T12:00:00Z');
const ask = (question, type, text) =>
  suggestAnswers([{url: 'https://fernlow.example/', text}], {question, type, now}).map(({value}) => value);
const DEADLINE = 'When is the next application deadline?';

test.each([
  ['Grants of up to £5,000 are made.', 'up to £5,000'],
  ['We give between $10k and $50k.', 'between $10k and $50k'],
  ['Wir fördern mit bis zu 7.500 Euro.', 'bis zu 7.500 Euro'],
  ['De 1 000 à 3 000 € par projet.', '1 000 à 3 000 €'],
  ['In 2024 – £2.5 million was given.', '£2.5 million'],
  ['We made 40 grants in 2024.', undefined],
])('the amount in “%s”', (text, amount) => expect(readAmount(text)).toBe(amount));

test.each([
  ['Applications closed on 1 February 2025.\nApplications close on 30 June 2025.', '2025-06-30'],
  ['Applications open on 1 May 2025 and close on 30 June 2025.', '2025-06-30'],
  ['Application deadlines: 1 February 2025, 1 June 2025 and 1 October 2025.', '2025-06-01'],
  ['Anträge nehmen wir an. Die Frist endet am 30. Juni 2025.', '2025-06-30'],
  ['Our summer fair is on 30 June 2025.', undefined],
])('the deadline in “%s”', (text, date) => expect(ask(DEADLINE, 'date', text)[0]).toBe(date));

test('a question on the page is answered by the sentence after it', () => {
  const text = 'Do you accept unsolicited applications?\nSadly we cannot consider them.\nWe dig ponds.';
  expect(ask('Does it accept unsolicited applications?', 'yes-no', text)).toEqual(['No']);
});

test('a passage that only mentions applications gives no yes', () => {
  expect(ask('Does it accept unsolicited applications?', 'yes-no', 'Applications for our jobs are welcome.')).toEqual(
    [],
  );
});
