import type postgres from 'postgres';
import {readAhead} from '../../core/database/read-ahead.ts';
import type {Sql} from '../../core/database/sql.ts';
import {PAGE_ROWS} from '../filters/scan-records.ts';

async function* pagesOf(sql: Sql, rows: () => postgres.Fragment): AsyncGenerator<Buffer[]> {
  let last: string[] | undefined;
  do {
    const page: Buffer[][] = await sql`
      select cells, position, id from (${rows()}) rows
      ${last ? sql`where (position, id) > (${last[1] ?? ''}::text::float8, ${last[2] ?? ''})` : sql``}
      order by position, id limit ${PAGE_ROWS}`.raw();
    yield page.map(([cells]) => cells).filter(cells => cells !== undefined);
    last = page[PAGE_ROWS - 1]?.map(String);
  } while (last);
}

/** The cells of `rows`, unparsed and in order. It selects an id, a position and cells. */
export const storedPages = (sql: Sql, rows: () => postgres.Fragment): AsyncGenerator<Buffer[]> =>
  readAhead(pagesOf(sql, rows));
