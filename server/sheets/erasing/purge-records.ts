import type {Sheet} from '../../../zero-schema/schema.ts';
import type {Sql} from '../../core/database/sql.ts';
import {type Gone, nothingGone, purge} from './purge.ts';
import {dropPages} from './saved-files.ts';
import {belongingTo, type Tables} from './tables.ts';
import {hostOf} from './telling-values.ts';

/** Deletes locked records, every row that belongs to them, and the pages that only they cite. */
export async function purgeRecords(sql: Sql, tables: Tables, sheet: Sheet, ids: string[]): Promise<Gone> {
  const gone = nothingGone();
  const sites = await sql<{site: string}[]>`
    select cells->>${sheet.websiteColumnId ?? ''} as site from records where id = any(${ids}::text[])
    union select website from runs where record_id = any(${ids}::text[])`;
  const cited = await sql<{id: string | null}[]>`
    select jsonb_path_query(sources, '$.*.evidence.snapshotId') #>> '{}' as id from records where id = any(${ids}::text[])`;
  for (const {id} of cited) if (id) gone.snapshotIds.add(id);
  await purge(sql, belongingTo(sql, tables, 'record', ids), gone);
  await dropPages(
    sql,
    tables,
    sheet.workspaceId,
    gone,
    sites.flatMap(({site}) => hostOf(site ?? '')),
  );
  return gone;
}
