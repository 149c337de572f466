import {Refusal} from '../../core/verbs/refusal.ts';
import {getRow} from '../../core/verbs/rows.ts';
import {absent, type Reader, type Scope} from '../../core/verbs/scope.ts';
import {type Column, type Sheet, type SheetRecord, zql} from '../../schema.ts';
import {cellText} from './cell.ts';

export const getSheet = (scope: Reader, id: string): Promise<Sheet> => getRow(scope, 'sheets', id, 'sheet');

export const getRecord = (scope: Reader, id: string): Promise<SheetRecord> => getRow(scope, 'records', id, 'record');

/** The sheet's live columns, in order. */
export function getColumns({tx, actor}: Reader, sheetId: string): Promise<Column[]> {
  const columns = zql.columns.where('sheetId', sheetId).where('workspaceId', actor.workspaceId);
  return tx.run(columns.where('archivedAt', 'IS', null).orderBy('position', 'asc'));
}

export async function getColumn(scope: Reader, sheetId: string, id: string): Promise<Column> {
  const column = await getRow(scope, 'columns', id, 'column');
  if (column.sheetId !== sheetId) return absent(scope, 'column');
  if (column.archivedAt !== null) throw new Refusal('conflict', `The column “${column.name}” has been deleted.`);
  return column;
}

/** The sheet that a verb is about to write to, which becomes its event's sheet. */
export async function openSheet(scope: Scope, id: string): Promise<Sheet> {
  const sheet = await getSheet(scope, id);
  if (sheet.status === 'importing') throw new Refusal('locked', 'This sheet is read-only until its import ends.');
  if (sheet.archivedAt !== null) throw new Refusal('locked', 'This sheet is archived. Restore it to change it.');
  scope.journal.sheetId = sheet.id;
  return sheet;
}

export async function lockSheet(scope: Scope, id: string): Promise<Sheet> {
  await scope.lock('sheets', [id]);
  return getSheet(scope, id);
}

/** Locks a record for writing. Everything that belongs to it (cells, runs, fires, decisions) shares this lock. */
export async function openRecord(scope: Scope, id: string): Promise<{record: SheetRecord; sheet: Sheet}> {
  await scope.lock('records', [id]);
  const record = await getRecord(scope, id);
  const sheet = await openSheet(scope, record.sheetId);
  if (record.archivedAt !== null) throw new Refusal('locked', 'This record is archived. Restore it to change it.');
  return {record, sheet};
}

/** What to call a record in a sentence. */
export const recordName = (sheet: Sheet, record: Pick<SheetRecord, 'cells'>): string =>
  (cellText(record, sheet.nameColumnId) || cellText(record, sheet.websiteColumnId))
    .trim()
    .slice(0, 80)
    .toWellFormed() || 'an unnamed record';
