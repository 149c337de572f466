import type postgres from 'postgres';
import type {Sql} from './sql.ts';

const PAGE_ROWS = 5000;

/**
 * A query's rows, a page at a time. Unlike the driver's cursor, it leaves the transaction free for other statements
 * between pages. Read it to its end before opening another.
 */
export async function* pagesOf<Row extends object>(sql: Sql, query: postgres.Fragment): AsyncGenerator<Row[]> {
  await sql`declare pages no scroll cursor for ${query}`;
  for (let isFull = true; isFull; ) {
    const page = await sql.unsafe<Row[]>(`fetch ${PAGE_ROWS} from pages`);
    isFull = page.length === PAGE_ROWS;
    yield page;
  }
  await sql`close pages`;
}
