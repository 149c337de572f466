import {fold} from '../../core/fold.ts';
import {cellText, hasNoData, isFilled} from '../records/cell.ts';
import type {ReadAs} from '../records/notation.ts';
import {type Binding, bindPack} from '../targets/binding.ts';
import {bundleKeyOf, type Pack} from '../targets/pack.ts';
import {type FilterContext, keyOf, type Reading, type ReadRow} from './reading.ts';
import {comparable} from './typed-values.ts';

export const textReading = (columnId: string): Reading<string> => ({
  key: keyOf('text', columnId),
  columnIds: [columnId],
  of: ({record}) => cellText(record, columnId),
});

/** Some cells as one text, without case or accents. */
export const foldedReading = (columnIds: readonly string[]): Reading<string> => ({
  key: keyOf('folded', columnIds),
  columnIds,
  of: ({record}) => fold(columnIds.map(id => cellText(record, id)).join(' ')),
});

export const fillReading = (columnId: string): Reading<'filled' | 'no-data' | 'missing'> => ({
  key: keyOf('fill', columnId),
  columnIds: [columnId],
  withSources: true,
  of: ({record}) => (isFilled(record, columnId) ? 'filled' : hasNoData(record, columnId) ? 'no-data' : 'missing'),
});

export const comparableReading = (columnId: string, as: ReadAs): Reading<number | string | null> => ({
  key: keyOf('comparable', columnId, as.type, as.notation),
  columnIds: [columnId],
  of: ({record}) => comparable(as, cellText(record, columnId)),
});

export type BoundPack = {pack: Pack; binding: Binding};

/** A reading of where a row stands with some packs: of their states, the cells that they fill, and the website. */
export function packsReading<Value>(
  name: unknown,
  packs: readonly Pack[],
  {sheet, columns}: FilterContext,
  of: (row: ReadRow, bound: readonly BoundPack[]) => Value,
): Reading<Value> {
  const bound = packs.map(pack => ({pack, binding: bindPack(pack, sheet, columns)}));
  const places = bound.map(({binding}) => [binding.target?.id, binding.website?.id]);
  return {
    key: keyOf(name, places, ...packs.map(({key, shape, want}) => [key, shape, want])),
    columnIds: places.flat().filter(id => id !== undefined),
    withSources: true,
    bundleKeys: packs.map(bundleKeyOf),
    of: row => of(row, bound),
  };
}
