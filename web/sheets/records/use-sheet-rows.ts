import type {TTL, Zero} from '@rocicorp/zero';
import {useZero} from '@rocicorp/zero/react';
import {startTransition, useEffect, useEffectEvent, useState} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import type {RowOf, Sheet, SheetRecord} from '../../../zero-schema/schema.ts';
import type {FirstScreen} from '../../../zero-schema/sheets/records/first-screen.ts';
import {afterPaint} from '../../core/widgets/after-paint.ts';
import {useStore} from '../../core/widgets/store.ts';
import {followRows} from './follow-rows.ts';
import {RowStore} from './row-store.ts';
import {standIn} from './stand-in.ts';

type Stop = () => void;
type Scope = {sheetId: string};

const intoRecords = (store: RowStore, complete: () => void, arrived?: () => void) =>
  followRows<SheetRecord>({
    put(record) {
      store.putRecord(record);
      arrived?.();
    },
    remove: record => store.removeRecord(record.id),
    commit: store.commit,
    complete,
  });

function followAllStates(zero: Zero, store: RowStore, scope: Scope, complete: () => void): Stop {
  const states = followRows<RowOf<'pulseStates'>>({
    put: row => store.putStates(row.recordId, row.bundleKey, row.packs),
    remove: row => store.putStates(row.recordId, row.bundleKey, undefined),
    commit: store.commit,
    complete,
  });
  return zero.materialize(queries.fires.states(scope), states);
}

function followFirstStates(zero: Zero, store: RowStore, scope: Scope, ttl: TTL): Stop {
  const view = zero.materialize(queries.sheets.firstStates(scope), {ttl});
  view.addListener(records => {
    for (const {id, states} of records)
      for (const {bundleKey, packs} of states) store.putStates(id, bundleKey, packs as RowOf<'pulseStates'>['packs']);
    store.commit();
  });
  return () => view.destroy();
}

/**
 * Asks for a sheet's first screen before the sheet itself has come, which saves a round trip. The queries stay, since a
 * reload that asks for nothing new is far quicker, except while every row of an import would have to pass through them.
 */
export function useHeadStart(sheetId: string, isImporting: boolean): void {
  const zero = useZero();
  useEffect(() => {
    if (isImporting) return;
    const asked = [
      zero.preload(queries.sheets.columns({sheetId})),
      zero.preload(queries.sheets.firstRecords({sheetId})),
      zero.preload(queries.sheets.firstStates({sheetId})),
    ];
    return () => {
      for (const {cleanup} of asked) cleanup();
    };
  }, [zero, sheetId, isImporting]);
}

/** The one place that decides how a sheet syncs: whole, first screen first, with the states of all its packs. */
export function useSheetRows({id: sheetId, status}: Sheet, first: FirstScreen | undefined): RowStore {
  const zero = useZero();
  const [ttl] = useState<TTL>(status === 'importing' ? '1s' : '5m');
  const [store] = useState(() => new RowStore());
  const [firstRows, setFirstRows] = useState<'awaited' | 'arriving' | 'shown'>('awaited');
  // Asked for together, both would arrive in one piece, and the first rows could not be edited until the last had come.
  const wantsAll = useStore(store.drawn) && firstRows !== 'awaited';
  // The grid says so sooner, but a screen may have no grid, or a grid no rows.
  useEffect(() => {
    if (firstRows === 'shown') store.drawn.set(true);
  }, [store, firstRows]);
  const [complete] = useState(() => {
    const awaited = new Set(['records', 'states']);
    return (part: 'records' | 'states') => (): void => {
      awaited.delete(part);
      store.loaded.set(awaited.size === 0);
    };
  });

  useEffect((): Stop => {
    if (wantsAll) return zero.materialize(queries.sheets.records({sheetId}), intoRecords(store, complete('records')));
    // A transition waits for any drawing that is under way.
    const goOn = (): void => void afterPaint(() => startTransition(() => setFirstRows('shown')));
    const sink = intoRecords(store, goOn, () => setFirstRows(stage => (stage === 'awaited' ? 'arriving' : stage)));
    return zero.materialize(queries.sheets.firstRecords({sheetId}), sink, {ttl});
  }, [zero, store, sheetId, wantsAll, complete, ttl]);

  useEffect(() => {
    const scope = {sheetId};
    return wantsAll
      ? followAllStates(zero, store, scope, complete('states'))
      : followFirstStates(zero, store, scope, ttl);
  }, [zero, store, sheetId, wantsAll, complete, ttl]);

  const show = useEffectEvent((screen: FirstScreen) => standIn(store, screen));
  useEffect(() => first && show(first), [first]);

  return store;
}
