import {MAX_RECORDS} from '../../core/limits.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {journalCreation} from '../../core/verbs/rows.ts';
import {absent, type Scope} from '../../core/verbs/scope.ts';
import {figure} from '../../core/words.ts';
import type {SheetRecord} from '../../schema.ts';
import {saveRecords} from './record-batch.ts';
import {sourceOf} from './write-cell.ts';

export type Placing = {
  /** Where each record goes in the sheet's order. Left out, they go last, which only the server can work out. */
  positions?: readonly number[];
  /** Credits the values to the caller. Otherwise they have no source, like imported ones. */
  typed?: boolean;
};

/** Keeps anybody else from adding records. Not the sheet's row lock, which is taken after a record's and would deadlock. */
export async function lockRoom({tx}: Scope, sheetId: string): Promise<void> {
  if (tx.location === 'server')
    await tx.dbTransaction.query(`select pg_advisory_xact_lock(hashtextextended('records ' || $1, 0))`, [sheetId]);
}

/** Refuses if the sheet cannot take more records. On the server, gives the position of its last one. */
export async function makeRoom(scope: Scope, sheetId: string, count: number): Promise<number | undefined> {
  if (scope.tx.location === 'client') return undefined;
  await lockRoom(scope, sheetId);
  // Apart, each is read from an index alone.
  const [sheet] = await scope.tx.dbTransaction.query(
    `select (select count(*) from records where sheet_id = $1 and archived_at is null) as live,
      (select max(position) from records where sheet_id = $1) as last`,
    [sheetId],
  );
  if (Number(sheet?.live) + count > MAX_RECORDS) {
    throw new Refusal('limit', `A sheet holds at most ${figure(MAX_RECORDS)} records.`);
  }
  return Number(sheet?.last ?? 0);
}

/** Adds records, each given as its texts by column id, to a sheet that the caller has opened. Undo archives them. */
export async function createRecords(
  scope: Scope,
  sheetId: string,
  rows: readonly Readonly<Record<string, string>>[],
  {positions, typed = false}: Placing = {},
): Promise<SheetRecord[]> {
  if (rows.length === 0) return [];
  const last = await makeRoom(scope, sheetId, rows.length);
  const source = sourceOf(scope, 'typed');
  const records = rows.map((row, index) => {
    const filled = Object.entries(row).filter(([, text]) => text !== '');
    return {
      id: scope.newId(),
      workspaceId: scope.actor.workspaceId,
      sheetId,
      position: positions?.[index] ?? (last ?? absent(scope, 'last record')) + index + 1,
      cells: Object.fromEntries(filled),
      sources: typed ? Object.fromEntries(filled.map(([columnId]) => [columnId, source])) : {},
      assigneeId: null,
      mergedInto: null,
      archivedAt: null,
    };
  });
  await saveRecords(scope, records);
  for (const {id} of records) journalCreation(scope, 'records', id);
  return records;
}
