import {useZero} from '@rocicorp/zero/react';
import {useEffect, useLayoutEffect, useState} from 'react';
import type {FirstScreen} from '../../../zero-schema/sheets/records/first-screen.ts';
import {afterPaint} from '../../core/widgets/after-paint.ts';
import {useStore} from '../../core/widgets/store.ts';
import {RowStore} from './row-store.ts';
import {RowView} from './row-view.ts';
import {syncRows} from './sync-rows.ts';
import {useViewState} from './view-state.ts';

/** The one place that decides how a sheet syncs: the server orders its ids, and Zero syncs the rows around the screen. */
export function useSheetRows(sheetId: string, first: FirstScreen | undefined): {store: RowStore; view: RowView} {
  const zero = useZero();
  const [{filter, sort}] = useViewState();
  const [store] = useState(() => new RowStore());
  const [view] = useState(() => new RowView(store));
  useLayoutEffect(() => view.arrange(filter, sort), [view, filter, sort]);
  useLayoutEffect(() => view.connect(sheetId), [view, sheetId]);
  useEffect(() => first && view.beginWith(first.rows), [view, first]);
  useEffect(() => syncRows(zero, store, sheetId), [zero, store, sheetId]);

  // The grid says so sooner, but a screen may have no grid, or a grid no rows.
  const loaded = useStore(store.loaded);
  useEffect(() => (loaded ? afterPaint(() => store.drawn.set(true)) : undefined), [store, loaded]);
  return {store, view};
}
