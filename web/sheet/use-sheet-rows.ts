import {useZero} from '@rocicorp/zero/react';
import {useEffect, useState} from 'react';
import {queries} from '../../zero-schema/queries.ts';
import type {RowOf, SheetRecord} from '../../zero-schema/schema.ts';
import {followRows} from './follow-rows.ts';
import {RowStore} from './row-store.ts';

type Stop = () => void;

/** The one place that decides how a sheet syncs: whole, first screen first, with one bundle's pulse states. */
export function useSheetRows(sheetId: string, bundleKey: string): RowStore {
  const zero = useZero();
  const [store] = useState(() => new RowStore());

  useEffect(() => {
    let stopped = false;
    const follow = (complete: () => void) =>
      followRows<SheetRecord>({
        put: record => store.putRecord(record),
        remove: record => store.removeRecord(record.id),
        commit: store.commit,
        complete,
      });
    function loadTheRest(): void {
      if (stopped) return;
      stop();
      stop = zero.materialize(
        queries.sheets.records({sheetId}),
        follow(() => store.loaded.set(true)),
      );
    }
    // Asked for together, both would arrive in one piece, and the first screen would wait for the last row.
    let stop: Stop = zero.materialize(
      queries.sheets.firstRecords({sheetId}),
      follow(() => setTimeout(loadTheRest)),
    );
    return () => {
      stopped = true;
      stop();
    };
  }, [zero, store, sheetId]);

  useEffect(() => {
    store.clearStates();
    const states = followRows<RowOf<'pulseStates'>>({
      put: row => store.putStates(row.recordId, row.packs),
      remove: row => store.putStates(row.recordId, undefined),
      commit: store.commit,
      complete: () => {},
    });
    const stop: Stop = zero.materialize(queries.fires.states({sheetId, bundleKey}), states);
    return stop;
  }, [zero, store, sheetId, bundleKey]);

  return store;
}
