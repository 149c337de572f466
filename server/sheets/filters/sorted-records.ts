import type {SheetRecord} from '../../../zero-schema/schema.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Filter, Sort} from '../../../zero-schema/sheets/filters/filter.ts';
import {sortKeys, sortRows} from '../../../zero-schema/sheets/filters/sort.ts';
import type {Sql} from '../../core/database/sql.ts';
import {matchingRows, scanRecords} from './scan-records.ts';

const PAGE_ROWS = 2000;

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
  const sortedBy = keys.map(({columnId}) => columnId);
  const order = sortRows(await matchingRows(sql, context, filter, [], undefined, sortedBy), keys);
  for (let start = 0; start < order.length; start += PAGE_ROWS) {
    const ids = order.slice(start, start + PAGE_ROWS).map(({record}) => record.id);
    const rows = await matchingRows(sql, context, [{kind: 'records', ids}]);
    const byId = new Map(rows.map(({record}) => [record.id, record]));
    yield ids.flatMap(id => byId.get(id) ?? []);
  }
}
