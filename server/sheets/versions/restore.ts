import {isDeepStrictEqual} from 'node:util';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {findRow, getRow, patchRow} from '../../../zero-schema/core/verbs/rows.ts';
// biome-ignore lint/plugin: an exception to the areas, until decisions belong to findings
import {releaseWithdrawn} from '../../../zero-schema/review/triage/decide.ts';
import type {Column, SheetRecord} from '../../../zero-schema/schema.ts';
import {type CellHolder, readCell, withCell} from '../../../zero-schema/sheets/records/cell.ts';
import {getColumns, openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {loadRecords, saveRecords} from '../../../zero-schema/sheets/records/record-batch.ts';
import type {Version} from '../../../zero-schema/sheets/versions/comparison.ts';
import {notify} from '../../core/accounts/notices.ts';
import {awaitReplication} from '../../core/database/replication.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {defineTask, enqueue, type Task} from '../../core/jobs/task.ts';
import {scopeFor} from '../../core/verbs/dispatch.ts';
import {storeChanges} from '../../core/verbs/events.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {deriveFromWrites} from '../../core/verbs/handler.ts';

export const CHUNK_RECORDS = 500;

type Saved = CellHolder & {id: string; position: number};
type RestoreJob = {actor: Actor; eventId: string; at: number; versionId: string; recordIds: string[]};

async function restoreColumns(scope: ServerScope, version: Version): Promise<void> {
  await scope.lock('sheets', [version.sheetId]);
  for (const column of await getColumns(scope, version.sheetId)) {
    if (!version.columns.some(({id}) => id === column.id))
      await patchRow(scope, 'columns', column, {archivedAt: scope.now});
  }
  for (const {id, ...saved} of version.columns) {
    const column = await findRow(scope, 'columns', id);
    const fields: Partial<Column> = {...saved, archivedAt: null};
    if (column && !isDeepStrictEqual(column, {...column, ...fields})) await patchRow(scope, 'columns', column, fields);
  }
}

/** The record as the version has it, with the changes journalled. A cell written since `at` is newer, and stays. */
function restored(scope: ServerScope, record: SheetRecord, saved: Saved | undefined, version: Version): SheetRecord {
  const {changes} = scope.journal;
  const place = {rowId: record.id, recordId: record.id};
  const archivedAt = saved ? null : (record.archivedAt ?? scope.now);
  if (archivedAt !== record.archivedAt) {
    changes.push({
      ...place,
      target: 'records',
      columnId: null,
      before: {archivedAt: record.archivedAt},
      after: {archivedAt},
    });
  }
  let next = {...record, archivedAt};
  if (!saved) return next;
  for (const {id: columnId} of version.columns) {
    const [before, after] = [readCell(record, columnId), readCell(saved, columnId)];
    if (isDeepStrictEqual(before, after) || (before.source?.at ?? 0) > scope.now) continue;
    changes.push({...place, target: 'cell', columnId, before, after});
    next = {...next, ...withCell(next, columnId, after)};
  }
  return next;
}

async function restoreRecords(scope: ServerScope, version: Version, ids: string[]): Promise<void> {
  await scope.lock('records', ids);
  const rows = await scope.sql<Saved[]>`
    select record_id as id, position, cells, sources from version_records
    where version_id = ${version.id} and record_id = any(${ids}::text[])`;
  const saved = new Map(rows.map(row => [row.id, row]));
  const current = await loadRecords(scope, ids);
  const records = [...current.values()].map(record => restored(scope, record, saved.get(record.id), version));
  await saveRecords(scope, records);
  for (const record of records) {
    const position = saved.get(record.id)?.position;
    if (position !== undefined && (position !== record.position || record.mergedInto !== null)) {
      await patchRow(scope, 'records', record, {position, mergedInto: null});
    }
    for (const [columnId, source] of Object.entries(current.get(record.id)?.sources ?? {})) {
      if (source !== record.sources[columnId]) await releaseWithdrawn(scope, record, columnId);
    }
  }
}

/** Its chunks add their changes to the verb's event, so that one undo takes back the whole. */
export const restoreRest: Task<RestoreJob> = defineTask({
  name: 'restore-version',
  async run({actor, eventId, at, versionId, recordIds}, {services, signal}) {
    for (let start = 0; start < recordIds.length; start += CHUNK_RECORDS) {
      await awaitReplication(services.sql);
      signal.throwIfAborted();
      const wasUndone = await inTransaction(services, async work => {
        const steps = await work.sql<{same: boolean}[]>`
          select applied_by = event_id as same from undo_steps where event_id = ${eventId} for update`;
        if (actor.userId && !steps[0]?.same) return true;
        const scope = {...scopeFor(work, actor, eventId), now: at};
        const version = await getRow(scope, 'versions', versionId, 'version');
        await restoreRecords(scope, version, recordIds.slice(start, start + CHUNK_RECORDS));
        await deriveFromWrites(scope);
        await storeChanges(work.sql, eventId, scope.journal.changes);
        if (actor.userId && start + CHUNK_RECORDS >= recordIds.length) {
          const text = `The version “${version.name}” has been restored.`;
          await notify(work.sql, {...actor, userId: actor.userId, text, link: `/sheets/${version.sheetId}`});
        }
        return false;
      });
      if (wasUndone) return;
    }
  },
});

export async function startRestore(
  scope: ServerScope,
  versionId: string,
): Promise<{records: number; finished: boolean}> {
  const {sql, actor, eventId, journal} = scope;
  const version = await getRow(scope, 'versions', versionId, 'version');
  await openSheet(scope, version.sheetId);
  // Cells of columns that the version lacks are left in place, and are hidden with their column.
  const others = await sql<{id: string}[]>`
    select id from columns where sheet_id = ${version.sheetId} and id <> all(${version.columns.map(({id}) => id)}::text[])`;
  const own = (field: string) => sql`(${sql(field)} - ${others.map(({id}) => id)}::text[])`;
  const differing = await sql<{id: string}[]>`
    select r.id from records r left join version_records v on v.version_id = ${versionId} and v.record_id = r.id
    where r.sheet_id = ${version.sheetId} and case when v.record_id is null then r.archived_at is null else
      r.archived_at is not null or r.position <> v.position
        or ${own('r.cells')} <> ${own('v.cells')} or ${own('r.sources')} <> ${own('v.sources')} end
    order by r.position`;
  const ids = differing.map(({id}) => id);
  await restoreRecords(scope, version, ids.slice(0, CHUNK_RECORDS));
  await restoreColumns(scope, version);
  if (journal.changes.length === 0)
    throw new Refusal('conflict', `The sheet is already the same as “${version.name}”.`);
  const recordIds = ids.slice(CHUNK_RECORDS);
  if (recordIds.length > 0) await enqueue(sql, restoreRest, {actor, eventId, at: scope.now, versionId, recordIds});
  journal.summary = `restored version ${version.number}, ${version.name}`;
  return {records: ids.length, finished: recordIds.length === 0};
}
