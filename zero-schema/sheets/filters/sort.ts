import type {Column} from '../../schema.ts';
import {type CellHolder, cellText} from '../records/cell.ts';
import {type ReadAs, readAs} from '../records/notation.ts';
import type {Sort} from './filter.ts';
import {keyOf, type Reading} from './reading.ts';
import {comparable, textKey} from './typed-values.ts';

export type SortKey = Sort[number] & ReadAs;

/** A sort's columns with how each is read, without any that have been deleted. */
export const sortKeys = (sort: Sort, columns: readonly Column[]): SortKey[] =>
  sort.flatMap(key => columns.filter(({id}) => id === key.columnId).map(column => ({...key, ...readAs(column)})));

/** A value, text that the column's type cannot read, or null for an empty cell. */
export type SortValue = string | number | {unread: string} | null;

function sortValue(record: Pick<CellHolder, 'cells'>, key: SortKey): SortValue {
  const text = cellText(record, key.columnId).trim();
  return comparable(key, text || (key.type === 'checkbox' ? 'false' : '')) ?? (text ? {unread: textKey(text)} : null);
}

export const sortReading = (key: SortKey): Reading<SortValue> => ({
  key: keyOf('sort', key.columnId, key.type, key.notation),
  columnIds: [key.columnId],
  of: ({record}) => sortValue(record, key),
});

const tier = (value: SortValue): number => (value === null ? 2 : typeof value === 'object' ? 1 : 0);

/** In either direction, values come first, then text that the type cannot read, then empty cells. */
function compare(a: SortValue, b: SortValue, sign: number): number {
  if (typeof a !== 'object' && typeof b !== 'object') return a < b ? -sign : a === b ? 0 : sign;
  if (a && b && typeof a === 'object' && typeof b === 'object') return compare(a.unread, b.unread, sign);
  return tier(a) - tier(b);
}

/** Compares two rows by their places in `values`, which has a list for each key. */
export function compareBy(
  keys: readonly SortKey[],
  values: readonly (readonly (SortValue | undefined)[])[],
): (a: number, b: number) => number {
  return keys.reduceRight<(a: number, b: number) => number>(
    (breakTie, {descending}, index) => {
      const [list = [], sign] = [values[index], descending ? -1 : 1];
      return (a, b) => compare(list[a] ?? null, list[b] ?? null, sign) || breakTie(a, b);
    },
    () => 0,
  );
}
