import {useQuery} from '@rocicorp/zero/react';
import {useMemo} from 'react';
import {queries} from '../../zero-schema/queries.ts';
import {type Gate, type Pool, readSource, type Search, type Source} from '../../zero-schema/sources/source.ts';
import {useRow, useRows, useSheet} from '../sheets/records/sheet-context.ts';

const indexes = new WeakMap<readonly Gate[], Map<string, Gate>>();

/** Zero gives every asker the same array, so the many cells that ask share one index. */
function useGates(): ReadonlyMap<string, Gate> {
  const [gates] = useQuery(queries.sources.gates({sheetId: useSheet().sheet.id}));
  const index = indexes.get(gates) ?? new Map(gates.map(gate => [gate.id, gate]));
  indexes.set(gates, index);
  return index;
}

export function useSource(recordId: string | undefined): Source | undefined {
  const record = useRow(recordId)?.record;
  const gate = useGates().get(recordId ?? '');
  return useMemo(() => record && gate && readSource(record, gate), [record, gate]);
}

/** Every source of the open pool, in no particular order. */
export function useSources(): Source[] {
  const gates = useGates();
  const rows = useRows([...gates.keys()]);
  return useMemo(
    () =>
      rows.flatMap(({id, record}) => {
        const gate = gates.get(id);
        return gate ? readSource(record, gate) : [];
      }),
    [rows, gates],
  );
}

export const usePool = (): Pool | undefined => useQuery(queries.sources.pool({sheetId: useSheet().sheet.id}))[0];

/** Searches and imports, newest first. */
export const useSearches = (): readonly Search[] =>
  useQuery(queries.sources.searches({sheetId: useSheet().sheet.id}))[0];
