import {useLayoutEffect} from 'react';
import {type SortKey, sortKeys, sortRows} from '../../../zero-schema/sheets/filters/sort.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';

export function ApplySort(): null {
  const {columns, view} = useSheet();
  const [{sort}] = useViewState();
  // Compared as text, so that renaming or resizing a column does not sort again.
  const text = JSON.stringify(sortKeys(sort, columns));
  useLayoutEffect(() => {
    const keys: SortKey[] = JSON.parse(text);
    view.setSorter(keys.length > 0 ? rows => sortRows(rows, keys) : null);
  }, [view, text]);
  return null;
}
