import type postgres from 'postgres';
import {type CellHolder, cellText} from '../../../zero-schema/sheets/records/cell.ts';
import type {Sql} from '../../core/database/sql.ts';
import {CELL_END, type CsvStyle, csvLines, csvOfJoined, csvStart, ROW_END} from '../tables/write-csv.ts';

const PAGE_ROWS = 1000;
/** Postgres prepares the next pages while one is written. */
const PAGES_AHEAD = 2;
/** A Postgres function takes at most 100 arguments. */
const CELLS_IN_A_CALL = 99;

type Edge = {position: number; id: string};

/** The last record of each full page. Known beforehand, they let pages be fetched side by side. */
const pageEnds = (sql: Sql, sheetId: string): Promise<Edge[]> => sql<Edge[]>`
  select position, id from (
    select position, id, row_number() over (order by position, id) as n from records where sheet_id = ${sheetId}
  ) numbered
  where n % ${PAGE_ROWS} = 0 order by n`;

/** The `offset` keeps Postgres on the index of positions, and `||` unpacks a long record once for all its cells. */
const liveCells = (sql: Sql, sheetId: string, after?: Edge, last?: Edge): postgres.Fragment => sql`(
    select position, id, archived_at, cells || '{}' as cells from records where sheet_id = ${sheetId}
      ${after ? sql`and (position, id) > (${after.position}::float8, ${after.id})` : sql``}
      ${last ? sql`and (position, id) <= (${last.position}::float8, ${last.id})` : sql``}
    order by position, id offset 0
  ) page where archived_at is null order by position, id`;

function joinedCells(sql: Sql, columnIds: string[]): postgres.Fragment {
  const cells = columnIds.slice(0, CELLS_IN_A_CALL).map(id => sql`, coalesce(cells->>${id}::text, '')`);
  const rest = columnIds.slice(CELLS_IN_A_CALL);
  const more = rest.length > 0 ? sql`|| ${CELL_END}::text || ${joinedCells(sql, rest)}` : sql``;
  return sql`concat_ws(${CELL_END}::text ${cells}) ${more}`;
}

/**
 * The CSV of every live record in some columns. Postgres joins each page into one text, so no record is built here only
 * to be taken apart.
 */
export async function* plainCsv(
  sql: Sql,
  sheetId: string,
  {headers, columnIds}: {headers: string[]; columnIds: string[]},
  style?: CsvStyle,
): AsyncGenerator<string | Uint8Array> {
  async function page(after?: Edge, last?: Edge): Promise<string | Uint8Array> {
    const [joined = {text: '', rows: 0}] = await sql<{text: string; rows: number}[]>`
      select array_to_string(lines, ${ROW_END}) as text, cardinality(lines) as rows from (
        select array(select ${joinedCells(sql, columnIds)} from ${liveCells(sql, sheetId, after, last)}) as lines offset 0
      ) listed`;
    if (joined.rows === 0) return '';
    const csv = csvOfJoined(joined.text + ROW_END, {rows: joined.rows, columns: columnIds.length}, style);
    if (csv) return csv;
    const records = await sql<CellHolder[]>`select cells from ${liveCells(sql, sheetId, after, last)}`;
    const rows = records.map(record => columnIds.map(id => cellText(record, id)));
    return csvLines(rows, style);
  }

  yield csvStart(headers, style);
  const ends = await pageEnds(sql, sheetId);
  const coming: ReturnType<typeof page>[] = [];
  for (let index = 0; index <= ends.length; index++) {
    const next = page(ends[index - 1], ends[index]);
    // Its failure is met when its turn comes, which is never if the download has been given up.
    next.catch(() => {});
    if (coming.push(next) > PAGES_AHEAD) yield* coming.splice(0, 1);
  }
  yield* coming;
}
