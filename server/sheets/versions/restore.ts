import {isDeepStrictEqual} from 'node:util';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {findRow, getRow, patchRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {Column, SheetRecord} from '../../../zero-schema/schema.ts';
import {type CellHolder, readCell, withCell} from '../../../zero-schema/sheets/records/cell.ts';
import {getColumns, openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {loadRecords, saveRecords} from '../../../zero-schema/sheets/records/record-batch.ts';
import type {Version} from '../../../zero-schema/sheets/versions/comparison.ts';
import {pagesOf} from '../../core/database/pages.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {startLongWrite} from '../history/long-write.ts';
import type {LongWrite} from '../history/long-write-kind.ts';

export const CHUNK_RECORDS = 500;

type Saved = CellHolder & {id: string; position: number};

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
  }
}

/** The step that restores the columns. Every other is a record's id. */
const COLUMNS = '';

export const longRestore: LongWrite<{sheetId: string; versionId: string}, string> = {
  name: 'restore',
  label: () => 'Restoring a version',
  chunkSize: CHUNK_RECORDS,
  async *plan(scope, {sheetId, versionId}) {
    const {sql} = scope;
    const version = await getRow(scope, 'versions', versionId, 'version');
    // Cells of columns that the version lacks are left in place, and are hidden with their column.
    const others = await sql<{id: string}[]>`
      select id from columns where sheet_id = ${sheetId} and id <> all(${version.columns.map(({id}) => id)}::text[])`;
    const own = (field: string) => sql`(${sql(field)} - ${others.map(({id}) => id)}::text[])`;
    const differing = sql`
      select r.id from records r left join version_records v on v.version_id = ${versionId} and v.record_id = r.id
      where r.sheet_id = ${sheetId} and case when v.record_id is null then r.archived_at is null else
        r.archived_at is not null or r.position <> v.position
          or ${own('r.cells')} <> ${own('v.cells')} or ${own('r.sources')} <> ${own('v.sources')} end
      order by v.record_id is not null, r.position`;
    yield [COLUMNS];
    for await (const page of pagesOf<{id: string}>(sql, differing)) yield page.map(({id}) => id);
  },
  async write(scope, steps, {sheetId, versionId}) {
    await openSheet(scope, sheetId);
    const version = await getRow(scope, 'versions', versionId, 'version');
    await restoreRecords(
      scope,
      version,
      steps.filter(step => step !== COLUMNS),
    );
    if (steps.includes(COLUMNS)) await restoreColumns(scope, version);
    return undefined;
  },
};

export async function startRestore(
  scope: ServerScope,
  versionId: string,
): Promise<{records: number; finished: boolean}> {
  const {sheetId, name, number} = await getRow(scope, 'versions', versionId, 'version');
  await openSheet(scope, sheetId);
  const {total, finished} = await startLongWrite(scope, longRestore, {sheetId, versionId});
  if (finished && scope.journal.changes.length === 0)
    throw new Refusal('conflict', `The sheet is already the same as “${name}”.`);
  scope.journal.summary = `restored version ${number}, ${name}`;
  return {records: total - 1, finished};
}
