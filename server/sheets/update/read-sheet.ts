import type postgres from 'postgres';
import type {CellHolder} from '../../../zero-schema/sheets/records/cell.ts';
import type {Sql} from '../../core/database/sql.ts';

/** "withdrawn" is what nobody chose to archive: its creation was undone, or an older version was restored. */
type Life = 'live' | 'archived' | 'withdrawn';

export type KnownRecord = CellHolder & {id: string; life: Life | 'merged'; mergedInto: string | null};

export type KnownColumn = {id: string; name: string; life: Life; formerNames: string[]};

/** Of the row `it`. Undoing a creation archives a row at the very time that `journalCreation` noted. */
const lifeOf = (sql: Sql, sheetId: string, itsChanges: postgres.Fragment): postgres.Fragment => sql`
  case when it.archived_at is null then 'live'
    when it.archived_at in (select created_at from events where sheet_id = ${sheetId} and verb = 'version.restore')
      or round(extract(epoch from it.archived_at) * 1000) = (
        select (c.before->>'archivedAt')::numeric from changes c
        where ${itsChanges} and c.column_id is null and c.row_id = it.id and c.before ? 'archivedAt' order by c.id limit 1)
      then 'withdrawn'
    else 'archived' end`;

/** Every record that the sheet has had, in order. */
export const readRecords = (sql: Sql, sheetId: string): Promise<KnownRecord[]> => sql<KnownRecord[]>`
  select id, cells, sources, merged_into as "mergedInto",
    case when archived_at is not null and merged_into is not null then 'merged'
      else ${lifeOf(sql, sheetId, sql`c.record_id = it.id`)} end as life
  from records it where sheet_id = ${sheetId} order by position, id`;

/** Every column that the sheet has had, in order. */
export const readColumns = (sql: Sql, sheetId: string): Promise<KnownColumn[]> => sql<KnownColumn[]>`
  select it.id, name, ${lifeOf(sql, sheetId, sql`c.record_id is null`)} as life,
    array(
      select c.before->>'name' from changes c
      where c.record_id is null and c.column_id is null and c.row_id = it.id and c.before ? 'name'
    ) as "formerNames"
  from columns it where sheet_id = ${sheetId} order by position`;
