import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {absent} from '../../../zero-schema/core/verbs/scope.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Sheet} from '../../../zero-schema/schema.ts';
import {eraseRecords} from '../../../zero-schema/sheets/erasing/verbs.ts';
import {getSheet, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {loadRecords} from '../../../zero-schema/sheets/records/record-batch.ts';
import {implement, type ServerScope} from '../../core/verbs/handler.ts';
import {refuseDuringLongWrite} from '../history/long-write.ts';
import {lockLongWrites} from '../history/long-write-rows.ts';
import {refuseWhileSaving} from '../versions/copy-version.ts';
import {dropJobs, whileErasing} from './purge.ts';
import {purgeRecords} from './purge-records.ts';
import {dropFiles, sweepPages} from './saved-files.ts';
import {scrubNotices, scrubSheet} from './scrub.ts';
import {dropChanges, scrubEvents} from './scrub-events.ts';
import {readTables} from './tables.ts';
import {tellingValues} from './telling-values.ts';
import {Traces} from './traces.ts';
import {dropWaitingMail} from './waiting-mail.ts';

/** Locks the records, which must be archived, and gives their ids with those of all that were merged into them. */
async function lockWithAliases(scope: ServerScope, sheet: Sheet, recordIds: string[]): Promise<string[]> {
  const family = await scope.sql<{id: string}[]>`
    with recursive family (id) as (
      select unnest(${recordIds}::text[])
      union select r.id from records r join family on r.merged_into = family.id
      where r.sheet_id = ${sheet.id} and r.archived_at is not null
    ) select id from family`;
  const ids = family.map(({id}) => id);
  await scope.lock('records', ids);
  const records = await loadRecords(scope, ids);
  for (const id of ids) {
    const record = records.get(id);
    if (record?.sheetId !== sheet.id) absent(scope, 'record');
    const name = recordName(sheet, record);
    if (record.archivedAt === null) throw new Refusal('conflict', `${name} is not archived. Archive it first.`);
    if (record.mergedInto !== null && !records.has(record.mergedInto))
      throw new Refusal('conflict', `${name} was merged into another record. Erase that one, or separate them first.`);
  }
  return ids;
}

export const eraseRecordsHandler = implement(eraseRecords, async (scope, {sheetId, recordIds}) => {
  const {sql, journal} = scope;
  const sheet = await getSheet(scope, sheetId);
  await lockLongWrites(sql, sheetId);
  const ids = await lockWithAliases(scope, sheet, recordIds);
  await refuseDuringLongWrite(sql, sheetId);
  await refuseWhileSaving(sql, sheetId);
  const tables = await readTables(sql);
  const values = await tellingValues(sql, sheet, ids);
  await dropWaitingMail(scope, ids);
  await whileErasing(sql, async () => {
    const ofRecords = await dropChanges(sql, sheetId, ids);
    await sql`
      update versions v set record_count = record_count - gone.count from (
        select version_id, count(*) from version_records where record_id = any(${ids}::text[]) group by 1
      ) gone where v.id = gone.version_id`;
    const gone = await purgeRecords(sql, tables, sheet, ids);
    const touched = new Set([...ofRecords, ...(await dropChanges(sql, sheetId, [...gone.ids]))]);
    await dropJobs(sql, gone, true);
    await dropFiles(sql, tables, sheet, gone);
    await scrubSheet(sql, tables, sheetId, gone, values);
    const traces = new Traces(gone.ids, values);
    await scrubNotices(sql, tables, sheet, traces, gone);
    await scrubEvents(sql, tables, sheet, {traces, gone, touched});
    await sweepPages(sql, tables, sheet.workspaceId);
  });
  journal.sheetId = sheetId;
  journal.summary = `erased ${counted(ids.length, 'record')} for good`;
  return {records: ids.length};
});
