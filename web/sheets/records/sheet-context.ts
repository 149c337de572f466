import {createContext, use, useCallback, useEffect, useMemo, useReducer, useSyncExternalStore} from 'react';
import type {OpenSheet} from './open-sheet.ts';
import type {Row} from './row-store.ts';

export const SheetContext = createContext<OpenSheet | undefined>(undefined);

export function useSheet(): OpenSheet {
  const sheet = use(SheetContext);
  if (!sheet) throw new Error('useSheet needs an open sheet.');
  return sheet;
}

/** Any record of the sheet, synced for as long as it is used. Undefined until it has come. */
export function useRow(id: string | undefined): Row | undefined {
  const {store} = useSheet();
  const subscribe = useCallback(
    (listener: () => void) => (id ? store.subscribeToRow(id, listener) : () => {}),
    [store, id],
  );
  return useSyncExternalStore(subscribe, () => store.get(id));
}

/** Those of some records that have come. It renders again, too, when one is found not to exist. */
export function useRows(ids: readonly string[]): Row[] {
  const {store} = useSheet();
  const key = ids.join();
  const [version, changed] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const stops = (key ? key.split(',') : []).map(id => store.subscribeToRow(id, changed));
    changed();
    return () => {
      for (const stop of stops) stop();
    };
  }, [store, key]);
  return useMemo(() => key.split(',').flatMap(id => store.get(id) ?? []), [store, key, version]);
}
