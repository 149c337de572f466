import type {Column} from '../schema.ts';
import {type CellHolder, type ColumnType, cellText} from '../sheets/cell.ts';
import type {Sort} from './filter.ts';
import {comparable, textKey} from './typed-values.ts';

export type SortKey = Sort[number] & {type: ColumnType};

/** A sort's columns with their types, without any that have been deleted. */
export const sortKeys = (sort: Sort, columns: readonly Column[]): SortKey[] =>
  sort.flatMap(key => columns.filter(({id}) => id === key.columnId).map(({type}) => ({...key, type})));

type Sortable = {record: Pick<CellHolder, 'cells'>};

/** In either direction, values come first, then text that the type cannot read, then empty cells. */
const BAND = {value: 0, unreadable: 1, empty: 2};

/** Reads each cell once, and compares rows by their indexes. */
function comparer(rows: readonly Sortable[], {columnId, type, descending}: SortKey): (a: number, b: number) => number {
  const bands = new Uint8Array(rows.length);
  const keys = rows.map(({record}, index) => {
    const text = cellText(record, columnId);
    const value = comparable(type, text.trim() || (type === 'checkbox' ? 'false' : ''));
    if (value === null) bands[index] = text.trim() ? BAND.unreadable : BAND.empty;
    return value ?? textKey(text);
  });
  const sign = descending ? -1 : 1;
  return (a, b) => {
    const first = keys[a] ?? '';
    const second = keys[b] ?? '';
    return (bands[a] ?? 0) - (bands[b] ?? 0) || (first < second ? -sign : first > second ? sign : 0);
  };
}

/** Rows that tie keep the order in which they came. */
export function sortRows<Row extends Sortable>(rows: readonly Row[], keys: readonly SortKey[]): Row[] {
  const comparers = keys.map(key => comparer(rows, key));
  const indexes = rows.map((_, index) => index);
  indexes.sort((a, b) => {
    for (const compare of comparers) {
      const order = compare(a, b);
      if (order !== 0) return order;
    }
    return 0;
  });
  return indexes.map(index => rows[index] as Row);
}
