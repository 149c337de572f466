import {useMemo} from 'react';
import * as v from 'valibot';
import {useSearchParams} from 'wouter';
import {type Filter, FilterSchema, type Sort, SortSchema} from '../../../zero-schema/sheets/filters/filter.ts';

/** How a sheet is being looked at. It lives in the address, so a link or a reload brings it back. */
export type ViewState = {
  /** The saved view that the rest began as. */
  viewId: string | null;
  /** The pack or bundle in focus. Null shows the whole table. */
  bundleKey: string | null;
  /** In the whole table, the pack whose connectors have columns. */
  unfoldedKey: string | null;
  filter: Filter;
  sort: Sort;
  /** Whether the columns that the pack does not need are shown too. */
  allColumns: boolean;
};

function readList<Item>(schema: v.GenericSchema<unknown, Item[]>, text: string | null): Item[] {
  try {
    return v.parse(schema, JSON.parse(text ?? '[]'));
  } catch {
    return [];
  }
}

/** The filter as it stands this instant, for a change that was waiting while another went through. */
export const currentFilter = (): Filter => readList(FilterSchema, new URLSearchParams(location.search).get('filter'));

const writeList = (list: readonly unknown[]): string | null => (list.length > 0 ? JSON.stringify(list) : null);

/** The address's query with some parameters changed. Null removes one, and undefined leaves it. */
export function queryWith(values: Record<string, string | null | undefined>): URLSearchParams {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(values)) {
    if (value === null) query.delete(name);
    else if (value !== undefined) query.set(name, value);
  }
  return query;
}

export function useViewState(): [ViewState, (change: Partial<ViewState>) => void] {
  const [params, setParams] = useSearchParams();
  const [filterText, sortText] = [params.get('filter'), params.get('sort')];
  const state = {
    viewId: params.get('view'),
    bundleKey: params.get('pack'),
    unfoldedKey: params.get('unfold'),
    filter: useMemo(() => readList(FilterSchema, filterText), [filterText]),
    sort: useMemo(() => readList(SortSchema, sortText), [sortText]),
    allColumns: params.get('columns') === 'all',
  };

  function update({viewId, bundleKey, unfoldedKey, filter, sort, allColumns}: Partial<ViewState>): void {
    const query = queryWith({
      view: viewId,
      pack: bundleKey,
      unfold: unfoldedKey,
      filter: filter && writeList(filter),
      sort: sort && writeList(sort),
      columns: allColumns === undefined ? undefined : allColumns ? 'all' : null,
    });
    setParams(query, {replace: true});
  }
  return [state, update];
}
