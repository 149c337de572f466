import {expect, test} from 'vitest';
import type {RowOf, SheetRecord} from '../../../zero-schema/schema.ts';
import {RowStore} from './row-store.ts';
import {showOnStandIn, standIn} from './stand-in.ts';

const record = (id: string, name = id) => ({id, position: 0, cells: {name}, sources: {}}) as unknown as SheetRecord;
const state = (recordId: string, bundleKey = 'pulse') =>
  ({recordId, bundleKey, packs: {news: {status: 'found'}}}) as unknown as RowOf<'pulseStates'>;
const names = (store: RowStore) => [...store.all()].map(row => row.record.cells.name);

test('what sync has not brought by the end of loading goes, and what it has brought stays', () => {
  const store = new RowStore();
  standIn(store, {records: [record('a'), record('b'), record('c')], states: [state('a'), state('c')]}, 'pulse');
  expect(names(store)).toEqual(['a', 'b', 'c']);
  expect(store.get('a')?.states).toHaveProperty('news');

  store.putRecord(record('a', 'renamed'));
  store.putRecord(record('c'));
  store.putStates('c', state('c').packs);
  store.commit();
  store.loaded.set(true);
  expect(names(store)).toEqual(['renamed', 'c']);
  expect(store.size.get()).toBe(2);
  expect(store.get('a')?.states).toEqual({});
  expect(store.get('c')?.states).toHaveProperty('news');
});

test('a first screen that comes after sync changes nothing', () => {
  const [synced, empty] = [new RowStore(), new RowStore()];
  synced.putRecord(record('a', 'newer'));
  synced.commit();
  empty.loaded.set(true);
  for (const store of [synced, empty]) standIn(store, {records: [record('a'), record('b')], states: []}, 'pulse');
  expect(names(synced)).toEqual(['newer']);
  expect(names(empty)).toEqual([]);
});

test('another bundle’s states are not shown', () => {
  const store = new RowStore();
  standIn(store, {records: [record('a')], states: [state('a', 'other')]}, 'pulse');
  expect(store.get('a')?.states).toEqual({});
});

test('typing shows on a stand-in, which still gives way to sync, and never on a synced record', () => {
  const store = new RowStore();
  standIn(store, {records: [record('a'), record('b'), record('c')], states: []}, 'pulse');
  store.putRecord(record('c'));
  for (const recordId of ['a', 'b', 'c']) showOnStandIn(store, {recordId, columnId: 'name'}, 'typed');
  expect(names(store)).toEqual(['typed', 'typed', 'c']);

  store.putRecord(record('a', 'synced'));
  store.loaded.set(true);
  expect(names(store)).toEqual(['synced', 'c']);
});
