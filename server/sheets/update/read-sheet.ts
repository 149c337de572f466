import type postgres from 'postgres';
import type {CellHolder} from '../../../zero-schema/sheets/records/cell.ts';
import type {Sql} from '../../core/database/sql.ts';

/** "withdrawn" is what nobody chose to archive: its creation was undone, or an older version was restored. */
type Life = 'live' | 'archived' | 'withdrawn';

/** What a row or a record is recognised by. */
export type Marks = {key: string; name: string; website: string};

/** All that is held of every record while a file is compared. */
export type MarkedRecord = Marks & {id: string; life: Life | 'merged'; mergedInto: string | null};

export type KnownRecord = CellHolder & {id: string};

export type KnownColumn = {id: string; name: string; life: Life; formerNames: string[]};

export const PAGE_ROWS = 4000;

/** Of the row `it`. Undoing a creation archives a row at the very time that `journalCreation` noted. */
const lifeOf = (sql: Sql, sheetId: string, itsChanges: postgres.Fragment): postgres.Fragment => sql`
  case when it.archived_at is null then 'live'
    when it.archived_at in (select created_at from events where sheet_id = ${sheetId} and verb = 'version.restore')
      or round(extract(epoch from it.archived_at) * 1000) = (
        select (c.before->>'archivedAt')::numeric from changes c
        where ${itsChanges} and c.column_id is null and c.row_id = it.id and c.before ? 'archivedAt' order by c.id limit 1)
      then 'withdrawn'
    else 'archived' end`;

/** Every record that the sheet has had, in order and a page at a time, with the texts of some columns. */
export async function* readRecords(
  sql: Sql,
  sheetId: string,
  columnIds: readonly string[],
): AsyncGenerator<(Omit<MarkedRecord, keyof Marks> & {texts: string[]})[]> {
  type Read = Omit<MarkedRecord, keyof Marks> & {position: number; texts: string[]};
  const texts = columnIds.reduce((list, id) => sql`${list}, coalesce(cells->>${id}::text, '')`, sql`''`);
  let last: Read | undefined;
  do {
    const page: Read[] = await sql<Read[]>`
      select id, position, merged_into as "mergedInto", to_json((array[${texts}])[2:]) as texts,
        case when archived_at is not null and merged_into is not null then 'merged'
          else ${lifeOf(sql, sheetId, sql`c.record_id = it.id`)} end as life
      from records it where sheet_id = ${sheetId}
        ${last ? sql`and (position, id) > (${last.position}::float8, ${last.id})` : sql``}
      order by position, id limit ${PAGE_ROWS}`;
    yield page;
    last = page[PAGE_ROWS - 1];
  } while (last);
}

/** Reads some records whole, and gives a way to look each up. One that has just been erased is empty. */
export async function readWhole(sql: Sql, ids: string[]): Promise<(id: string) => KnownRecord> {
  const rows = await sql<KnownRecord[]>`select id, cells, sources from records where id = any(${ids}::text[])`;
  const byId = new Map(rows.map(row => [row.id, row]));
  return id => byId.get(id) ?? {id, cells: {}, sources: {}};
}

/** Every column that the sheet has had, in order. */
export const readColumns = (sql: Sql, sheetId: string): Promise<KnownColumn[]> => sql<KnownColumn[]>`
  select it.id, name, ${lifeOf(sql, sheetId, sql`c.record_id is null`)} as life,
    array(
      select c.before->>'name' from changes c
      where c.record_id is null and c.column_id is null and c.row_id = it.id and c.before ? 'name'
    ) as "formerNames"
  from columns it where sheet_id = ${sheetId} order by position`;
