import {createContext, use, useCallback, useLayoutEffect, useState, useSyncExternalStore} from 'react';
import type {Predicate} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {afterPaint} from '../../core/widgets/after-paint.ts';
import {Store, useStore} from '../../core/widgets/store.ts';
import type {OpenSheet} from './open-sheet.ts';
import type {Row} from './row-store.ts';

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

/** A sheet of up to this many rows is added up in no time that anybody could see. */
const SUMMED_AT_ONCE = 2000;

/**
 * The sum of a figure over all rows, live. Only changed rows are measured again, so `measure` must be memoised. When it
 * changes on a large sheet, the rows are painted first and the sum follows.
 */
export function useSum(measure: (row: Row) => number | boolean): number {
  const {store} = useSheet();
  const [sum] = useState(() => new Store(0));
  useLayoutEffect(() => {
    const over = (rows: Iterable<Row | undefined>): number => {
      let total = 0;
      for (const row of rows) if (row) total += Number(measure(row));
      return total;
    };
    function follow(): () => void {
      sum.set(over(store.all()));
      return store.subscribe(({ids, before}) =>
        sum.set(sum.get() - over(before) + over(ids.values().map(id => store.get(id)))),
      );
    }
    if (store.size.get() <= SUMMED_AT_ONCE) return follow();
    let stop = afterPaint(() => {
      stop = follow();
    });
    return () => stop();
  }, [store, sum, measure]);
  return useStore(sum);
}

/** How many rows pass, live. */
export const useCount = (passes: Predicate): number => useSum(passes);
