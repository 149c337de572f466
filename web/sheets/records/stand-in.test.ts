import {expect, test} from 'vitest';
import type {RowOf, SheetRecord} from '../../../zero-schema/schema.ts';
import {UNTRIED} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {RowStore} from './row-store.ts';
import {showOnStandIn, standIn} from './stand-in.ts';

const record = (id: string, name = id) => ({id, position: 0, cells: {name}, sources: {}}) as unknown as SheetRecord;
const state = (recordId: string, bundleKey = 'pulse') =>
  ({recordId, bundleKey, packs: {news: {status: 'found'}}}) as unknown as RowOf<'pulseStates'>;
const names = (store: RowStore) => [...store.all()].map(row => row.record.cells.name);

test('what sync has not brought by the end of loading goes, and what it has brought stays', () => {
  const store = new RowStore();
  standIn(store, {records: [record('a'), record('b'), record('c')], states: [state('a'), state('c')]});
  expect(names(store)).toEqual(['a', 'b', 'c']);
  expect(store.get('a')?.states).toHaveProperty('news');

  store.putRecord(record('a', 'renamed'));
  store.putRecord(record('c'));
  store.putStates('c', 'pulse', state('c').packs);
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
  for (const store of [synced, empty]) standIn(store, {records: [record('a'), record('b')], states: []});
  expect(names(synced)).toEqual(['newer']);
  expect(names(empty)).toEqual([]);
});

test('a row has the states of every bundle, and loses only those that go', () => {
  const store = new RowStore();
  standIn(store, {records: [record('a')], states: [state('a')]});
  store.putStates('a', 'other', {email: UNTRIED});
  expect(Object.keys(store.get('a')?.states ?? {})).toEqual(['news', 'email']);
  store.putStates('a', 'pulse', undefined);
  expect(store.get('a')?.states).toEqual({email: UNTRIED});
});

test('typing shows on a stand-in, which still gives way to sync, and never on a synced record', () => {
  const store = new RowStore();
  standIn(store, {records: [record('a'), record('b'), record('c')], states: []});
  store.putRecord(record('c'));
  for (const recordId of ['a', 'b', 'c']) showOnStandIn(store, {recordId, columnId: 'name'}, 'typed');
  expect(names(store)).toEqual(['typed', 'typed', 'c']);

  store.putRecord(record('a', 'synced'));
  store.loaded.set(true);
  expect(names(store)).toEqual(['synced', 'c']);
});
