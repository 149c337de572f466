import {expect, test} from 'vitest';
import type {ColumnType} from '../records/cell.ts';
import {compareBy, sortReading} from './sort.ts';

function sortRows(rows, keys) {
  const compare = compareBy(
    keys,
    keys.map(key => rows.map(sortReading(key).of)),
  );
  return [...rows.keys()].sort(compare).map(index => rows[index]);
}

function sorted(type: ColumnType, texts: string[], descending = false) {
  const rows = texts.map(text => ({record: {cells: {a: text}}}));
  return sortRows(rows, [{columnId: 'a', type, descending}]).map(row => row.record.cells.a);
}

test.each<[ColumnType, string[]]>([
  ['text', ['alder', 'École', 'Fund 9', 'fund 010', 'Fund 100', 'Zinnia', '']],
  ['number', ['(12)', '0', '9', '€ 40', '1,200', 'about ten', '']],
  ['date', ['31.12.2019', '2020-01-02', '3 March 2020', 'soon', '']],
  ['url', ['https://www.alder.example', 'birch.example', 'http://cedar.example', '']],
  ['email', ['Zed <ada@trust.example>', 'Bo@trust.example', 'ask', '']],
  ['phone', ['0044 20 7946 0958', '+49 30 1234567', 'ask', '']],
  ['checkbox', ['', 'yes', 'perhaps']],
])('a %s column sorts by its type', (type, inOrder) => {
  expect(sorted(type, inOrder.toReversed())).toEqual(inOrder);
});

test('unreadable and empty cells come last when descending too', () => {
  expect(sorted('number', ['', '2', 'n/a', '10'], true)).toEqual(['10', '2', 'n/a', '']);
});

test('later columns break ties, and full ties keep their order', () => {
  const rows = ['x 1 p', 'w 1 q', 'x 2 r', 'X 1 s'].map(text => {
    const [a = '', b = '', id] = text.split(' ');
    return {id, record: {cells: {a, b}}};
  });
  const result = sortRows(rows, [
    {columnId: 'a', type: 'text', descending: false},
    {columnId: 'b', type: 'number', descending: true},
  ]);
  expect(result.map(row => row.id).join('')).toBe('qrps');
});
