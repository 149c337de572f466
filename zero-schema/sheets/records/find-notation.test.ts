import {expect, test} from 'vitest';
import {dateOf, numberOf} from './cell-values.ts';
import {findNotation, kindOf} from './find-notation.ts';

function found(texts: string[]) {
  const tally = texts.map(text => [text, 1] as const);
  const kind = kindOf('text', tally);
  return kind && findNotation(kind, tally);
}

test.each([
  [['1.200', '950', '12.500', '1.250.000', '80'], 'comma'],
  [['1.200', '950', '12.500', '80'], 'comma'],
  [['1,200', '0,5', '3,125'], 'comma'],
  [['1.200', '12.500', '0.75'], 'point'],
  [['3.142', '2.718', '7'], 'point'],
  [['1,200', '950', '€ 12,500', '80', 'n/a'], 'point'],
  [['03/04/2026', '25/12/2026'], 'day-first'],
  [['03/04/2026', '12/25/2026', '2026-01-02'], 'month-first'],
  [['03.04.2026', '05.06.2026'], 'day-first'],
  [['03/04/2026', '05/06/2026'], 'clear-dates'],
  [['Fund 9', '12', 'Alder'], undefined],
  [['', ' '], undefined],
])('%j is read as %s', (texts, notation) => expect(found(texts)).toBe(notation));

test('a notation reads what could be either, and refuses what is written the other way', () => {
  expect(['1.200', '1,200', '1.5', '7'].map(text => numberOf(text, 'comma'))).toEqual([1200, 1.2, null, 7]);
  expect(['1.200', '1,200', '1,5', '7'].map(text => numberOf(text, 'point'))).toEqual([1.2, 1200, null, 7]);
  expect(['03/04/2026', '25/12/2026', '4 March 2026', '2026-03-04'].map(text => dateOf(text, 'month-first'))).toEqual([
    Date.parse('2026-03-04'),
    null,
    Date.parse('2026-03-04'),
    Date.parse('2026-03-04'),
  ]);
});
