import type {Query} from '@rocicorp/zero';
import {type RowOf, type Schema, type TableName, zql} from '../../schema.ts';
import type {JsonObject} from '../json.ts';
import {absent, type Reader, type Scope, touchPack} from './scope.ts';

/** Every table but the workspaces themselves has these two columns. */
export type OwnedTable = Exclude<TableName, 'workspaces'>;
type OwnedRow = {id: string; recordId?: string | null; packKey?: string | null};

export async function findRow<Table extends OwnedTable>(
  {tx, actor}: Reader,
  table: Table,
  id: string,
): Promise<RowOf<Table> | undefined> {
  // The builder's types cannot follow a table name that is a type parameter, so one table stands for all.
  const rows = zql[table] as unknown as Query<'members', Schema>;
  const row = await tx.run(rows.where('id', id).where('workspaceId', actor.workspaceId).one());
  return row as RowOf<Table> | undefined;
}

export async function getRow<Table extends OwnedTable>(
  scope: Reader,
  table: Table,
  id: string,
  what: string,
): Promise<RowOf<Table>> {
  return (await findRow(scope, table, id)) ?? absent(scope, what);
}

/** Changes some fields of a row in a way that can be undone. */
export async function patchRow<Table extends OwnedTable>(
  scope: Scope,
  table: Table,
  row: RowOf<Table>,
  fields: Partial<RowOf<Table>>,
): Promise<void> {
  const owned = row as unknown as OwnedRow & JsonObject;
  const rows = scope.tx.mutate[table] as unknown as {update(value: JsonObject): Promise<void>};
  await rows.update({...(fields as JsonObject), id: owned.id});
  const before = Object.fromEntries(Object.keys(fields).map(field => [field, owned[field] ?? null]));
  const recordId = table === 'records' ? owned.id : (owned.recordId ?? null);
  const after = fields as JsonObject;
  scope.journal.changes.push({target: table, rowId: owned.id, recordId, columnId: null, before, after});
  if (recordId && owned.packKey) touchPack(scope, recordId, owned.packKey);
}

/** Lets undo take back a new row. It is archived, not deleted, so that nothing attached to it since is lost. */
export function journalCreation(scope: Scope, table: OwnedTable, id: string): void {
  scope.journal.changes.push({
    target: table,
    rowId: id,
    recordId: table === 'records' ? id : null,
    columnId: null,
    before: {archivedAt: scope.now},
    after: {archivedAt: null},
  });
}
