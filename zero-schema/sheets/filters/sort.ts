import type {Column} from '../../schema.ts';
import {type CellHolder, cellText} from '../records/cell.ts';
import {type ReadAs, readAs} from '../records/notation.ts';
import type {Sort} from './filter.ts';
import {comparable, textKey} from './typed-values.ts';

export type SortKey = Sort[number] & ReadAs;

/** A sort's columns with how each is read, without any that have been deleted. */
export const sortKeys = (sort: Sort, columns: readonly Column[]): SortKey[] =>
  sort.flatMap(key => columns.filter(({id}) => id === key.columnId).map(column => ({...key, ...readAs(column)})));

type Sortable = {record: Pick<CellHolder, 'cells'>};
type Keyed<Row> = {key: string | number; row: Row};

/** Reads each cell once, and sorts by one key. */
function sortBy<Row extends Sortable>(rows: readonly Row[], {columnId, descending, ...as}: SortKey): Row[] {
  const [values, unreadable, empty]: [Keyed<Row>[], Keyed<Row>[], Keyed<Row>[]] = [[], [], []];
  for (const row of rows) {
    const text = cellText(row.record, columnId).trim();
    const key = comparable(as, text || (as.type === 'checkbox' ? 'false' : ''));
    if (key !== null) values.push({key, row});
    else (text ? unreadable : empty).push({key: textKey(text), row});
  }
  const sign = descending ? -1 : 1;
  const byKey = (a: Keyed<Row>, b: Keyed<Row>): number => (a.key < b.key ? -sign : a.key === b.key ? 0 : sign);
  // In either direction, values come first, then text that the type cannot read, then empty cells.
  return values
    .sort(byKey)
    .concat(unreadable.sort(byKey), empty)
    .map(({row}) => row);
}

/** Rows that tie keep the order in which they came, so sorting by the last key first leaves it to break ties. */
export const sortRows = <Row extends Sortable>(rows: readonly Row[], keys: readonly SortKey[]): Row[] =>
  keys.reduceRight(sortBy, [...rows]);
