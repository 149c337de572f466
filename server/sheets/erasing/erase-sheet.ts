import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Verb} from '../../../zero-schema/core/verbs/verb.ts';
import type {Sheet} from '../../../zero-schema/schema.ts';
import {eraseSheet} from '../../../zero-schema/sheets/erasing/verbs.ts';
import {getSheet, lockSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {pagesOf} from '../../core/database/pages.ts';
import type {Sql} from '../../core/database/sql.ts';
import {implement, type ServerScope} from '../../core/verbs/handler.ts';
import {refuseDuringLongWrite, startLongWrite} from '../history/long-write.ts';
import type {LongWrite, OfSheet} from '../history/long-write-kind.ts';
import {lockLongWrites} from '../history/long-write-rows.ts';
import {refuseWhileSaving} from '../versions/copy-version.ts';
import {dropJobs, nothingGone, purge, whileErasing} from './purge.ts';
import {purgeRecords} from './purge-records.ts';
import {dropFiles, dropPages, sweepPages} from './saved-files.ts';
import {scrubNotices} from './scrub.ts';
import {eventsOf} from './scrub-events.ts';
import {belongingTo, readTables, rowsOf, type Tables} from './tables.ts';
import {Traces} from './traces.ts';
import {dropWaitingMail} from './waiting-mail.ts';

/** The last step, after one for each record. */
const THE_REST = '';

async function purgeSheet(sql: Sql, tables: Tables, sheet: Sheet): Promise<void> {
  const gone = nothingGone();
  await dropFiles(sql, tables, sheet, gone);
  const events = rowsOf(sql, tables, 'events', () => eventsOf(sql, sheet));
  await purge(sql, [...events, ...belongingTo(sql, tables, 'sheet', [sheet.id])], gone);
  await sql`update ledger set sheet_id = null, receipt = null where sheet_id = ${sheet.id}`;
  await scrubNotices(sql, tables, sheet, new Traces(gone.ids), gone);
  await dropJobs(sql, gone, false);
  await dropPages(sql, tables, sheet.workspaceId, gone, []);
  await sweepPages(sql, tables, sheet.workspaceId);
}

export const longErasure: LongWrite<OfSheet, string> = {
  name: 'erase',
  label: () => 'Erasing this sheet',
  chunkSize: 300,
  canStop: () => false,
  async *plan({sql}, {sheetId}) {
    for await (const page of pagesOf<{id: string}>(sql, sql`select id from records where sheet_id = ${sheetId}`))
      yield page.map(({id}) => id);
    yield [THE_REST];
  },
  async write(scope, steps, {sheetId}) {
    const {sql} = scope;
    const [sheet, tables] = [await getSheet(scope, sheetId), await readTables(sql)];
    const ids = steps.filter(step => step !== THE_REST);
    await scope.lock('records', ids);
    await dropWaitingMail(scope, [sheetId, ...ids]);
    await whileErasing(sql, async () => {
      await dropJobs(sql, await purgeRecords(sql, tables, sheet, ids), false);
      if (steps.includes(THE_REST)) await purgeSheet(sql, tables, sheet);
    });
    return undefined;
  },
};

/** Its event has no sheet, so that it outlives this one. */
export const eraseSheetHandler = implement(eraseSheet, async (scope, {sheetId}) => {
  await getSheet(scope, sheetId);
  await lockLongWrites(scope.sql, sheetId);
  const sheet = await lockSheet(scope, sheetId);
  if (sheet.archivedAt === null) throw new Refusal('conflict', `${sheet.name} is not archived. Archive it first.`);
  await refuseDuringLongWrite(scope.sql, sheetId);
  await refuseWhileSaving(scope.sql, sheetId);
  const {finished} = await startLongWrite(scope, longErasure, {sheetId});
  scope.journal.summary = 'erased a sheet for good';
  return {finished};
});

const BRINGS_BACK = /^(sheet\.(restore|duplicate)|edit\.(undo|redo))$/;

/** What is left of a sheet that is being erased cannot be saved. */
export async function guardErasure(scope: ServerScope, verb: Verb, args: unknown): Promise<void> {
  if (!BRINGS_BACK.test(verb.name)) return;
  const {sql, actor} = scope;
  const {sheetId} = args as OfSheet;
  await lockLongWrites(sql, sheetId);
  const erasing = await sql`
    select from long_writes where sheet_id = ${sheetId} and workspace_id = ${actor.workspaceId} and kind = ${longErasure.name}`;
  if (erasing.length > 0) throw new Refusal('locked', 'This sheet is being erased for good.');
}
