import {useCallback, useSyncExternalStore} from 'react';
import {figure} from '../../../zero-schema/core/words.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import type {Measure} from '../../../zero-schema/sheets/filters/measure.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useStore} from '../../core/widgets/store.ts';
import {useSheet} from './sheet-context.ts';
import type {WindowLink} from './window-link.ts';

/** A count over the whole sheet, live. Undefined until the server has made it, and without a measure. */
export function useLinkCount(link: WindowLink, measure: Measure | undefined): number | undefined {
  const key = measure ? JSON.stringify(measure) : '';
  const subscribe = useCallback(
    (changed: () => void) => (key ? link.subscribeToCount(key, changed) : () => {}),
    [link, key],
  );
  return useSyncExternalStore(subscribe, () => link.countOf(key));
}

export const useSum = (measure: Measure | undefined): number | undefined => useLinkCount(useSheet().view.link, measure);

/** How many records pass. */
export const useCount = (filter: Filter | undefined): number | undefined => useSum(filter && {filter});

/** How many cells in these packs' columns were accepted, or accepted by a rule and not yet checked. */
export function useCellCount(packs: readonly Pack[], are: 'accepted' | 'by-rule'): number {
  const {targets} = useSheet().sheet;
  const columnIds = [...new Set(packs.flatMap(({key}) => targets[key] ?? []))];
  return useSum(columnIds.length > 0 ? {filter: [], each: {kind: 'cells', columnIds, are}} : undefined) ?? 0;
}

export const countWords = (count: number | undefined): string => (count === undefined ? '…' : figure(count));

/** Such as "71 / 96": how many records have a value in a column. */
export function useCoverage(columnId: string): {filled: number | undefined; total: number; words: string} {
  const filled = useCount([{kind: 'filled', columnId}]);
  const total = useStore(useSheet().store.size);
  return {filled, total, words: filled === undefined ? '…' : `${figure(filled)} / ${figure(total)}`};
}
