import {describe, expect, test} from 'vitest';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import type {Predicate} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {sortRows} from '../../../zero-schema/sheets/filters/sort.ts';
import {RowStore} from './row-store.ts';
import {RowView} from './row-view.ts';

const lacksNote: Predicate = ({record}) => !record.cells.note;

/** Records a, b, c, d, with these names. */
function open(names = ['Wren', 'Alder', 'Moss', 'Fern']) {
  const store = new RowStore();
  const view = new RowView(store);
  view.connect();
  function put(id: string, cells: Record<string, string>, position = store.get(id)?.record.position) {
    store.putRecord({id, position, cells: {...store.get(id)?.record.cells, ...cells}, sources: {}} as SheetRecord);
    store.commit();
  }
  for (const [index, name] of names.entries()) put('abcd'.charAt(index), {name}, index);
  store.loaded.set(true);
  return {
    store,
    view,
    put,
    shown: () => view.shown.get().join(''),
    point: (recordId: string) => view.cursor.set({recordId, columnId: 'name'}),
    sortByName: () => view.setSorter(rows => sortRows(rows, [{columnId: 'name', type: 'text', descending: false}])),
  };
}

describe('under a filter', () => {
  test('rows at or above the cursor are held until settled, and those below go at once', () => {
    const {view, put, shown, point} = open();
    view.setFilter(lacksNote);
    point('b');
    for (const id of 'abc') put(id, {note: 'done'});
    expect(shown()).toBe('abd');
    view.settle('b');
    expect(shown()).toBe('bd');
    view.settle();
    expect(shown()).toBe('d');
    expect(view.cursor.get()).toBeNull();
  });

  test('a row that starts to match above the cursor waits, and one that is edited back is no longer held', () => {
    const {view, put, shown, point} = open();
    put('a', {note: 'done'});
    view.setFilter(lacksNote);
    point('c');
    put('a', {note: ''});
    put('c', {note: 'done'});
    put('c', {note: ''});
    expect([shown(), [...view.held.get()]]).toEqual(['bcd', ['a']]);
    view.settle();
    expect(shown()).toBe('abcd');
  });

  test('every row of a selected range is held', () => {
    const {view, put, shown, point} = open();
    view.setFilter(lacksNote);
    point('a');
    view.selection.set({recordIds: ['a', 'b', 'c'], columnIds: ['note']});
    for (const id of 'abcd') put(id, {note: 'pasted'});
    expect(shown()).toBe('abc');
  });

  test('the same filter compiled again keeps held rows, and a new filter lets them go', () => {
    const {view, put, shown, point} = open();
    const filter = ['no note'];
    view.setFilter(lacksNote, filter);
    point('b');
    put('b', {note: 'done'});
    view.setFilter(row => lacksNote(row) && row.record.id !== 'd', filter);
    expect(shown()).toBe('abc');
    view.setFilter(lacksNote, ['another']);
    expect(shown()).toBe('acd');
  });

  test('a row that is gone to is shown, even across a change of filter', () => {
    const {view, put, shown} = open();
    put('c', {note: 'done'});
    view.setFilter(lacksNote);
    view.goTo('c');
    view.setFilter(lacksNote, ['another']);
    expect([shown(), view.cursor.get()?.recordId]).toEqual(['abcd', 'c']);
  });
});

describe('under a sort', () => {
  test('an edited row stays put until it is sorted again', () => {
    const {view, put, shown, sortByName} = open();
    sortByName();
    put('d', {name: 'Gorse'});
    expect([shown(), view.unsorted.get()]).toEqual(['bdca', false]);
    put('b', {name: 'Yew'});
    expect([shown(), view.unsorted.get()]).toEqual(['bdca', true]);
    view.sortAgain();
    expect([shown(), view.unsorted.get()]).toEqual(['dcab', false]);
  });

  test('adding and removing records moves no other row', () => {
    const {store, put, shown, sortByName} = open();
    sortByName();
    put('b', {name: 'Yew'});
    put('e', {name: 'Aspen'}, 9);
    put('f', {name: 'Moss'}, 2.5);
    put('g', {name: 'Reed'}, -1);
    store.removeRecord('d');
    store.commit();
    expect(shown()).toBe('gbcfae');
  });

  test('records that arrive while the sheet loads are sorted in', () => {
    const {store, put, shown, sortByName} = open();
    store.loaded.set(false);
    sortByName();
    put('e', {name: 'Aspen'}, 9);
    expect(shown()).toBe('bedca');
  });
});
