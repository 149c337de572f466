import {expect, test} from 'vitest';
import {RowStore} from './row-store.ts';
import {Shown} from './shown.ts';

const row = (id: string, name = id) => ({id, record: {id, position: 0, cells: {name}, sources: {}}, states: {}});
const names = (store: RowStore, ids: string) => [...ids].map(id => store.get(id)?.record.cells.name);

test('a stand-in gives way to sync, never replaces it, and outlasts a replica that is behind', () => {
  const store = new RowStore();
  store.standIn([row('a'), row('b'), row('c')]);
  store.sync(
    new Map([
      ['a', row('a', 'synced')],
      ['b', 'gone'],
      ['c', 'unknown'],
      ['d', 'unknown'],
    ]),
  );
  store.standIn([row('a', 'older'), row('b')]);
  expect(names(store, 'abcd')).toEqual(['synced', undefined, 'c', undefined]);
  expect([...'abcde'].filter(id => store.lacks(id))).toEqual(['b', 'd']);
});

test('typing shows on a stand-in, and never on a synced record', () => {
  const store = new RowStore();
  store.standIn([row('a'), row('b')]);
  store.sync(new Map([['b', row('b')]]));
  for (const id of 'ab') store.showOnStandIn(id, 'name', 'typed');
  expect(names(store, 'ab')).toEqual(['typed', 'b']);
});

test('typing outlasts an older copy of its row, until the row is synced or forgotten', () => {
  const store = new RowStore();
  store.standIn([row('a'), row('b')]);
  for (const id of 'ab') store.showOnStandIn(id, 'name', 'typed');
  store.standIn([row('a', 'older'), row('b', 'older')]);
  expect(names(store, 'ab')).toEqual(['typed', 'typed']);

  store.sync(new Map([['a', row('a', 'synced')]]));
  store.keepOnly(new Set('a'));
  store.standIn([row('b', 'newer')]);
  expect(names(store, 'ab')).toEqual(['synced', 'newer']);
});

test('a row that syncs as it stood in is not drawn again, and is wanted only while it is followed', () => {
  const store = new RowStore();
  let drawn = 0;
  const stop = store.subscribeToRow('a', () => drawn++);
  store.standIn([row('a')]);
  store.sync(new Map([['a', row('a')]]));
  expect([drawn, [...store.wanted.keys()]]).toEqual([1, ['a']]);
  stop();
  expect(store.wanted.size).toBe(0);
});

test('predicted rows move the places after them, in every run', () => {
  const frame = {
    length: 100,
    runs: [
      [0, ['a', 'b', 'c']],
      [98, ['y', 'z']],
    ],
    lost: [],
  };
  const added = [
    {id: 'new', besideId: 'c', side: -1},
    {id: 'last', side: 1},
    {id: 'y', besideId: 'a', side: 1},
  ];
  const shown = new Shown(frame, added, id => id === 'a' || id === 'b');
  expect([shown.length, shown.known(0, 100), shown.placeOf('y')]).toEqual([100, ['new', 'c', 'y', 'z', 'last'], 97]);
  expect([shown.lacks('a'), shown.lacks('far'), shown.idAt(50)]).toEqual([true, false, undefined]);
});
