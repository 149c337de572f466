import type {SheetRecord} from '../../../zero-schema/schema.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Filter, Sort} from '../../../zero-schema/sheets/filters/filter.ts';
import {
  compareBy,
  type SortKey,
  type SortValue,
  sortKeys,
  sortReading,
} from '../../../zero-schema/sheets/filters/sort.ts';
import type {Sql} from '../../core/database/sql.ts';
import {matchingRows, scanRecords} from './scan-records.ts';
import {sortPlaces} from './sort-places.ts';

const PAGE_ROWS = 2000;

async function sortedIds(sql: Sql, context: FilterContext, filter: Filter, keys: SortKey[]): Promise<string[]> {
  const ids: string[] = [];
  const lists = keys.map(key => ({reading: sortReading(key), values: [] as SortValue[]}));
  const sortedBy = keys.map(({columnId}) => columnId);
  for await (const rows of scanRecords(sql, context, filter, [], undefined, sortedBy)) {
    ids.push(...rows.map(({record}) => record.id));
    for (const {reading, values} of lists) values.push(...rows.map(reading.of));
  }
  const compare = compareBy(
    keys,
    lists.map(({values}) => values),
  );
  return Array.from(await sortPlaces(Int32Array.from(ids.keys()), compare), place => ids[place] ?? '');
}

/** The live records that pass a filter, a page at a time, in the order in which the screen shows them. */
export async function* sortedRecords(
  sql: Sql,
  context: FilterContext,
  {filter, sort = []}: {filter: Filter; sort?: Sort},
): AsyncGenerator<SheetRecord[]> {
  const keys = sortKeys(sort, context.columns);
  if (keys.length === 0) {
    for await (const rows of scanRecords(sql, context, filter)) yield rows.map(({record}) => record);
    return;
  }
  const order = await sortedIds(sql, context, filter, keys);
  for (let start = 0; start < order.length; start += PAGE_ROWS) {
    const ids = order.slice(start, start + PAGE_ROWS);
    const rows = await matchingRows(sql, context, [{kind: 'records', ids}]);
    const byId = new Map(rows.map(({record}) => [record.id, record]));
    yield ids.flatMap(id => byId.get(id) ?? []);
  }
}
