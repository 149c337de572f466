import {useMemo} from 'react';
import type {CellSource} from '../../../zero-schema/sheets/records/cell.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useSheet, useSum} from './sheet-context.ts';

export const isByRule = (source: CellSource | undefined): boolean => source?.rule !== undefined;

/** How many cells in these packs' columns have a source that counts, live. Both arguments must be stable. */
export function useCellCount(packs: readonly Pack[], counts: (source: CellSource | undefined) => boolean): number {
  const {targets} = useSheet().sheet;
  return useSum(
    useMemo(() => {
      const columnIds = [...new Set(packs.flatMap(({key}) => targets[key] ?? []))];
      return ({record}) => columnIds.reduce((sum, id) => sum + Number(counts(record.sources[id])), 0);
    }, [packs, targets, counts]),
  );
}
