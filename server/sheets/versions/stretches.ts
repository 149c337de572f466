import type postgres from 'postgres';
import type {Sql} from '../../core/database/sql.ts';

export const STRETCH_RECORDS = 5000;

/** A condition on `position`, for the connection that will run it. */
export type Stretch = (sql: Sql) => postgres.Fragment;

/** Cuts all positions into stretches, in order, each with about as many of a sheet's records, archived or not. */
export async function stretchesOf(sql: Sql, sheetId: string): Promise<Stretch[]> {
  const cuts = await sql<{at: string}[]>`
    select position::text as at from (
      select position, row_number() over (order by position) as n from records where sheet_id = ${sheetId}
    ) numbered where n % ${STRETCH_RECORDS}::int = 0 order by n`;
  const ends = [...cuts.map(({at}) => at), 'Infinity'];
  return ends.map(
    (end, at) => on => on`position > ${ends[at - 1] ?? '-Infinity'}::text::float8 and position <= ${end}::text::float8`,
  );
}
