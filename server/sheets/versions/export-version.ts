import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {FileFormat} from '../../../zero-schema/sheets/export/format.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Version} from '../../../zero-schema/sheets/versions/comparison.ts';
import type {Sql} from '../../core/database/sql.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import type {Services} from '../../core/services.ts';
import {type WrittenFile, writeTable} from '../tables/write-table.ts';

const PAGE_ROWS = 2000;

type Saved = {id: string; position: number; cells: Record<string, string>};

async function* pagesOf(sql: Sql, {id, columns}: Version): AsyncGenerator<string[][]> {
  let last: Saved | undefined;
  do {
    const page: Saved[] = await sql<Saved[]>`
      select record_id as id, position, cells from version_records
      where version_id = ${id} ${last ? sql`and (position, record_id) > (${last.position}::float8, ${last.id})` : sql``}
      order by position, record_id limit ${PAGE_ROWS}`;
    yield page.map(record => columns.map(column => cellText(record, column.id)));
    last = page[PAGE_ROWS - 1];
  } while (last);
}

export async function exportVersion(
  services: Services,
  actor: Actor,
  versionId: string,
  format: FileFormat,
): Promise<WrittenFile> {
  const [version, sheet] = await inTransaction(services, async ({tx}) => {
    const found = await getRow({tx, actor}, 'versions', versionId, 'version');
    return [found, await getSheet({tx, actor}, found.sheetId)] as const;
  });
  const headers = version.columns.map(({name}) => name);
  return writeTable(`${sheet.name} - ${version.name}`, {headers, pages: pagesOf(services.sql, version)}, format);
}
