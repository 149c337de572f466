import type postgres from 'postgres';
import type {FilterContext, FilterRow} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import type {Sql} from '../../core/database/sql.ts';
import {scanRecords} from './scan-records.ts';

const PAGE_ROWS = 1000;

/** Like `scanRecords`, for the records whose ids the query `among` selects. The rest of the sheet is not read. */
export async function* scanAmong(
  sql: Sql,
  context: FilterContext,
  among: postgres.Fragment,
  filter: Filter,
  alsoBundles: readonly string[] = [],
): AsyncGenerator<FilterRow[]> {
  const [{ids}] = await sql<[{ids: string[]}]>`
    select to_json(array(select id from records where id in (${among}) order by position, id)) as ids`;
  for (let start = 0; start < ids.length; start += PAGE_ROWS) {
    const some = ids.slice(start, start + PAGE_ROWS);
    yield* scanRecords(sql, context, [{kind: 'records', ids: some}, ...filter], alsoBundles);
  }
}
