import {useMemo} from 'react';
import * as v from 'valibot';
import {useSearchParams} from 'wouter';
import {type Filter, FilterSchema} from '../../zero-schema/filters/filter.ts';

/** How a sheet is being looked at. It lives in the address, so a link or a reload brings it back. */
export type ViewState = {
  bundleKey: string | null;
  filter: Filter;
  /** Whether the columns that the pack does not need are shown too. */
  allColumns: boolean;
};

function readFilter(text: string | null): Filter {
  try {
    return v.parse(FilterSchema, JSON.parse(text ?? '[]'));
  } catch {
    return [];
  }
}

export function useViewState(): [ViewState, (change: Partial<ViewState>) => void] {
  const [params, setParams] = useSearchParams();
  const filterText = params.get('filter');
  const filter = useMemo(() => readFilter(filterText), [filterText]);
  const state = {bundleKey: params.get('pack'), filter, allColumns: params.get('columns') === 'all'};

  function update(change: Partial<ViewState>): void {
    const next = {...state, ...change};
    const values = {
      pack: next.bundleKey,
      filter: next.filter.length > 0 ? JSON.stringify(next.filter) : null,
      columns: next.allColumns ? 'all' : null,
    };
    const query = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(values)) {
      if (value === null) query.delete(name);
      else query.set(name, value);
    }
    setParams(query, {replace: true});
  }
  return [state, update];
}
