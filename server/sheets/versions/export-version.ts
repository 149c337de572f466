import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {FileFormat} from '../../../zero-schema/sheets/export/format.ts';
import {getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import type {Services} from '../../core/services.ts';
import {storedPages} from '../export/stored-pages.ts';
import {followRecords} from '../filters/follow-records.ts';
import {type WrittenFile, writeTable} from '../tables/write-table.ts';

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
  const {sql} = services;
  const pages = storedPages(
    sql,
    () => sql`select record_id as id, position, cells from version_records where version_id = ${versionId}`,
  );
  const table = {
    headers: version.columns.map(({name}) => name),
    pages: {columnIds: version.columns.map(({id}) => id), pages: followRecords(pages, version.recordCount)},
    mostRows: async () => version.recordCount,
  };
  return writeTable(`${sheet.name} - ${version.name}`, table, format);
}
