import type {Zero} from '@rocicorp/zero';
import {useZero} from '@rocicorp/zero/react';
import {startTransition, useEffect, useState} from 'react';
import {queries} from '../../zero-schema/queries.ts';
import type {RowOf, SheetRecord} from '../../zero-schema/schema.ts';
import {afterPaint} from '../ui/after-paint.ts';
import {followRows} from './follow-rows.ts';
import {RowStore} from './row-store.ts';

type Stop = () => void;
type Scope = {sheetId: string; bundleKey: string};

/** zero-cache takes every change through every query that it still holds, and the first screen's are soon done with. */
const BRIEFLY = {ttl: '1s'} as const;

const intoRecords = (store: RowStore, complete: () => void) =>
  followRows<SheetRecord>({
    put: record => store.putRecord(record),
    remove: record => store.removeRecord(record.id),
    commit: store.commit,
    complete,
  });

function followAllStates(zero: Zero, store: RowStore, scope: Scope, complete: () => void): Stop {
  const states = followRows<RowOf<'pulseStates'>>({
    put: row => store.putStates(row.recordId, row.packs),
    remove: row => store.putStates(row.recordId, undefined),
    commit: store.commit,
    complete,
  });
  return zero.materialize(queries.fires.states(scope), states);
}

function followFirstStates(zero: Zero, store: RowStore, scope: Scope): Stop {
  const view = zero.materialize(queries.sheets.firstStates(scope), BRIEFLY);
  view.addListener(records => {
    for (const {id, states} of records)
      if (states[0]) store.putStates(id, states[0].packs as RowOf<'pulseStates'>['packs']);
    store.commit();
  });
  return () => view.destroy();
}

/** Asks for a sheet's first screen before the sheet itself has come, which saves a round trip. */
export function useHeadStart(sheetId: string, bundleKey: string): void {
  const zero = useZero();
  useEffect(() => {
    const asked = [
      zero.preload(queries.sheets.columns({sheetId})),
      zero.preload(queries.sheets.firstRecords({sheetId}), BRIEFLY),
      zero.preload(queries.sheets.firstStates({sheetId, bundleKey}), BRIEFLY),
    ];
    const letGo = (): void => {
      for (const {cleanup} of asked.splice(0)) cleanup();
    };
    Promise.all(asked.map(({complete}) => complete)).then(letGo, letGo);
    return letGo;
  }, [zero, sheetId, bundleKey]);
}

/** The one place that decides how a sheet syncs: whole, first screen first, with one bundle's pulse states. */
export function useSheetRows(sheetId: string, bundleKey: string): RowStore {
  const zero = useZero();
  const [store] = useState(() => new RowStore());
  // Asked for together, both would arrive in one piece, and the first screen would wait for the last row.
  const [wantsAll, setWantsAll] = useState(false);
  const [complete] = useState(() => {
    const awaited = new Set(['records', 'states']);
    return (part: 'records' | 'states') => (): void => {
      awaited.delete(part);
      store.loaded.set(awaited.size === 0);
    };
  });

  useEffect((): Stop => {
    if (wantsAll) return zero.materialize(queries.sheets.records({sheetId}), intoRecords(store, complete('records')));
    // A transition waits for the grid to draw its first screen, which would otherwise compete with the rest.
    const goOn = (): void => void afterPaint(() => startTransition(() => setWantsAll(true)));
    return zero.materialize(queries.sheets.firstRecords({sheetId}), intoRecords(store, goOn), BRIEFLY);
  }, [zero, store, sheetId, wantsAll, complete]);

  useEffect(() => {
    const scope = {sheetId, bundleKey};
    store.turnToBundle(bundleKey);
    return wantsAll ? followAllStates(zero, store, scope, complete('states')) : followFirstStates(zero, store, scope);
  }, [zero, store, sheetId, bundleKey, wantsAll, complete]);

  return store;
}
