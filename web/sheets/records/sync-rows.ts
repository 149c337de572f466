import type {Zero} from '@rocicorp/zero';
import * as v from 'valibot';
import {Id} from '../../../zero-schema/core/verbs/args.ts';
import {queries} from '../../../zero-schema/queries.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {MAX_SYNCED_TOGETHER} from '../../../zero-schema/sheets/records/window.ts';
import type {PackStates} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {RowStore, Synced} from './row-store.ts';

/** Each new query costs zero-cache some work, so a fast scroll asks only this often. */
const LEAST_GAP_MS = 150;
const MOST_SMALL_GROUPS = 12;

type Entry = SheetRecord & {states: readonly {packs: PackStates}[]};

/** One Zero query. Its records stay together, so that rows which come and go on screen ask for nothing again. */
type Group = {ids: readonly string[]; stop(): void};

function followGroup(zero: Zero, store: RowStore, sheetId: string, ids: string[]): Group {
  const view = zero.materialize(queries.sheets.rows({ids}), {ttl: 'none'});
  const seen = new Map<string, Entry>();
  view.addListener((found, result) => {
    const entries = new Map((found as readonly Entry[]).map(entry => [entry.id, entry]));
    const news = new Map<string, Synced>();
    for (const id of ids) {
      const entry = entries.get(id);
      if (!entry && result === 'complete') news.set(id, seen.has(id) ? 'gone' : 'unknown');
      if (!entry || (entry === seen.get(id) && !store.isGone(id))) continue;
      seen.set(id, entry);
      const {states, ...record} = entry;
      const isLive = record.archivedAt === null && record.sheetId === sheetId;
      news.set(id, isLive ? {id, record, states: Object.assign({}, ...states.map(({packs}) => packs))} : 'gone');
    }
    store.sync(news);
  });
  return {ids, stop: () => view.destroy()};
}

/** Has Zero sync the records that the store wants, with their states, and no others. */
export function syncRows(zero: Zero, store: RowStore, sheetId: string): () => void {
  let groups: Group[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let askedAt = 0;

  function regroup(): void {
    timer = undefined;
    const {wanted} = store;
    const useful = groups.filter(({ids}) => ids.some(id => wanted.has(id)));
    const isFull = ({ids}: Group): boolean => ids.length === MAX_SYNCED_TOGETHER;
    const kept = useful.filter(group => !isFull(group)).length > MOST_SMALL_GROUPS ? useful.filter(isFull) : useful;
    const held = new Set(kept.flatMap(({ids}) => ids));
    // An id can come from the address, and one that is malformed would have its whole query refused.
    const missing = [...wanted.keys()].filter(id => !held.has(id) && v.is(Id, id));
    const dropped = groups.filter(group => !kept.includes(group));
    groups = kept;
    for (let start = 0; start < missing.length; start += MAX_SYNCED_TOGETHER) {
      groups.push(followGroup(zero, store, sheetId, missing.slice(start, start + MAX_SYNCED_TOGETHER)));
      askedAt = performance.now();
    }
    for (const {stop} of dropped) stop();
    store.keepOnly(new Set(groups.flatMap(({ids}) => ids)));
  }
  function regroupSoon(): void {
    timer ??= setTimeout(regroup, Math.max(0, askedAt + LEAST_GAP_MS - performance.now()));
  }

  const unsubscribe = store.wishes.subscribe(regroupSoon);
  regroupSoon();
  return () => {
    unsubscribe();
    clearTimeout(timer);
    for (const {stop} of groups) stop();
  };
}
