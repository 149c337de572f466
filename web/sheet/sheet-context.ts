import {createContext, use, useCallback, useMemo, useSyncExternalStore} from 'react';
import type {Predicate} from '../../zero-schema/filters/evaluate.ts';
import type {Setup} from '../../zero-schema/fires/readiness.ts';
import type {Bundle, Pack} from '../../zero-schema/packs/pack.ts';
import type {Column, Sheet} from '../../zero-schema/schema.ts';
import type {Row, RowStore} from './row-store.ts';
import type {RowView} from './row-view.ts';
import type {Surface} from './surface.ts';

/** The open sheet. It is also a filter's context. */
export type OpenSheet = {
  sheet: Sheet;
  columns: readonly Column[];
  packs: readonly Pack[];
  /** What is being looked for. */
  bundle: Bundle;
  surface: Surface;
  setup: Setup;
  store: RowStore;
  view: RowView;
  /** Why nothing can be changed just now, or null when it can. */
  readOnly: string | null;
  /** Whether any record has been assigned. */
  hasAssignees: boolean;
};

export const SheetContext = createContext<OpenSheet | undefined>(undefined);

export function useSheet(): OpenSheet {
  const sheet = use(SheetContext);
  if (!sheet) throw new Error('useSheet needs an open sheet.');
  return sheet;
}

export function useRow(id: string | undefined): Row | undefined {
  const {store} = useSheet();
  const subscribe = useCallback((listener: () => void) => store.subscribeToRow(id ?? '', listener), [store, id]);
  return useSyncExternalStore(subscribe, () => store.get(id));
}

/** How many rows pass, live. Only changed rows are tested again, so `passes` must be memoised. */
export function useCount(passes: Predicate): number {
  const {store} = useSheet();
  const counter = useMemo(() => {
    const matching = new Set<string>();
    return {
      size: () => matching.size,
      subscribe(listener: () => void) {
        matching.clear();
        for (const row of store.all()) if (passes(row)) matching.add(row.id);
        return store.subscribe(({ids}) => {
          for (const id of ids) {
            const row = store.get(id);
            if (row && passes(row)) matching.add(id);
            else matching.delete(id);
          }
          listener();
        });
      },
    };
  }, [store, passes]);
  return useSyncExternalStore(counter.subscribe, counter.size);
}
