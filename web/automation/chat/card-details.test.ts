import {expect, test} from 'vitest';
import {cardDetails} from './card-details.ts';

const wording = {filter: () => 'City is Leeds', name: (id: string) => ({c1: 'City', u1: 'Editor'})[id] ?? id};

test('a card’s details are words, without ids, braces or what is switched off', () => {
  const args = {
    sheetId: 's1',
    recordIds: ['r1'],
    userIds: ['u1'],
    filter: [{kind: 'missing', columnId: 'c1'}],
    again: false,
    cleaning: {columnIds: ['c1'], letterCase: 'upper', trim: true},
  };
  expect(cardDetails(args, false, wording)).toEqual([
    ['Users', 'Editor'],
    ['Rows', 'City is Leeds'],
    ['Cleaning', 'Columns: City; Letter case: upper; Trim: yes'],
  ]);
});

test('a text is shown, unless old and new values show it already', () => {
  expect([true, false].map(showsCells => cardDetails({text: 'Hull'}, showsCells, wording))).toEqual([
    [],
    [['Text', 'Hull']],
  ]);
});
