import {journalCreation} from '../../../zero-schema/core/verbs/rows.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {freeName} from '../../../zero-schema/sheets/editing/column-rules.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {createColumn} from '../../../zero-schema/sheets/records/create-column.ts';
import {createRecords, lockRoom, makeRoom} from '../../../zero-schema/sheets/records/create-records.ts';
import {getColumns, lockSheet, openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {loadRecords, saveRecords} from '../../../zero-schema/sheets/records/record-batch.ts';
import {journalCells} from '../../../zero-schema/sheets/records/write-cell.ts';
import {timestamp} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import type {CellWrite, UpdateStep} from './plan-update.ts';
import {type KeyedSheet, keysGiven} from './repeated-keys.ts';
import {rememberChoices} from './update-choices.ts';

async function addColumns(
  scope: ServerScope,
  target: KeyedSheet,
  columns: {header: string; to: string}[],
): Promise<void> {
  const {sheetId} = target;
  await lockSheet(scope, sheetId);
  for (const {header, to} of columns) {
    const name = freeName(await getColumns(scope, sheetId), header);
    // The steps that follow already name the column by this id.
    await createColumn({...scope, newId: () => to}, sheetId, {name, type: 'text'});
    journalCreation(scope, 'columns', to);
  }
  await rememberChoices(scope, sheetId, target.keyColumnId, columns);
}

/** Of the keys that the steps would bring into the sheet, those that somebody has brought in since the plan. */
async function takenKeys(
  {sql, eventId, now}: ServerScope,
  {sheetId, keyColumnId}: KeyedSheet,
  steps: UpdateStep[],
): Promise<Set<string>> {
  const keys = steps.flatMap(step => {
    if (step.kind === 'add') return step.cells[keyColumnId] ?? [];
    return step.kind === 'change' ? (step.cells.find(({columnId}) => columnId === keyColumnId)?.after ?? []) : [];
  });
  if (keys.length === 0) return new Set();
  const held = await keysGiven(sql, {sheetId, keyColumnId}, keys, {
    after: steps.at(-1)?.knewUpTo ?? 0,
    events: sql`id <> ${eventId} and created_at > ${timestamp(sql, now)} - interval '1 hour'`,
  });
  return new Set(held.map(({key}) => key));
}

const isAsPlanned = (record: SheetRecord, {columnId, before, overwrites}: CellWrite): boolean =>
  record.archivedAt === null && cellText(record, columnId) === before && (overwrites || !record.sources[columnId]);

/** A withdrawn record, back in the sheet with the file's values. What people put in its other cells stays. */
function returned(scope: ServerScope, record: SheetRecord, cells: Record<string, string>): SheetRecord {
  const {id, archivedAt} = record;
  const life = {before: {archivedAt}, after: {archivedAt: null}};
  scope.journal.changes.push({target: 'records', rowId: id, recordId: id, columnId: null, ...life});
  const written = Object.keys({...record.cells, ...cells})
    .filter(columnId => columnId in cells || !record.sources[columnId])
    .filter(columnId => cellText({cells}, columnId) !== cellText(record, columnId))
    .map(columnId => [columnId, {text: cellText({cells}, columnId), source: null}] as const);
  return {...journalCells(scope, record, written), archivedAt: null};
}

/** Writes one chunk, and counts what it left alone because somebody has changed it since the plan. */
export async function writeUpdate(scope: ServerScope, steps: UpdateStep[], target: KeyedSheet): Promise<number> {
  const {sheetId, keyColumnId} = target;
  await openSheet(scope, sheetId);
  const ids = steps.flatMap(step => (step.kind === 'columns' ? [] : (step.recordId ?? [])));
  await scope.lock('records', ids);
  const records = await loadRecords(scope, ids);
  // It keeps anybody from adding one of these keys between the look and the write.
  if (steps.some(({kind}) => kind === 'add')) await lockRoom(scope, sheetId);
  const taken = await takenKeys(scope, target, steps);
  const [changed, back]: [SheetRecord[], SheetRecord[]] = [[], []];
  const fresh: Record<string, string>[] = [];
  let leftAlone = 0;
  for (const step of steps) {
    if (step.kind === 'columns') {
      await addColumns(scope, target, step.columns);
      continue;
    }
    const record = records.get(step.recordId ?? '');
    if (step.kind === 'change') {
      const isFree = ({columnId, after}: CellWrite): boolean => columnId !== keyColumnId || !taken.has(after);
      const due = step.cells.filter(cell => record && isAsPlanned(record, cell) && isFree(cell));
      leftAlone += step.cells.length - due.length;
      const cells = due.map(({columnId, after}) => [columnId, {text: after, source: null}] as const);
      if (record && cells.length > 0) changed.push(journalCells(scope, record, cells));
    } else if (taken.has(step.cells[keyColumnId] ?? '')) leftAlone++;
    else if (record?.archivedAt && record.mergedInto === null) back.push(returned(scope, record, step.cells));
    else fresh.push(step.cells);
  }
  if (back.length > 0) await makeRoom(scope, sheetId, back.length);
  await saveRecords(scope, [...changed, ...back]);
  await createRecords(scope, sheetId, fresh);
  return leftAlone;
}
