import {MAX_COLUMNS} from '../../core/limits.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import type {Scope} from '../../core/verbs/scope.ts';
import type {Column} from '../../schema.ts';
import {getColumns} from './lookups.ts';

export type NewColumn = Pick<Column, 'name' | 'type'> & Partial<Pick<Column, 'position' | 'options'>>;

/** Adds a column, last unless a position is given. The caller holds the sheet's lock. */
export async function createColumn(scope: Scope, sheetId: string, wanted: NewColumn): Promise<Column> {
  const columns = await getColumns(scope, sheetId);
  if (columns.length >= MAX_COLUMNS) throw new Refusal('limit', `A sheet holds at most ${MAX_COLUMNS} columns.`);
  const column: Column = {
    id: scope.newId(),
    workspaceId: scope.actor.workspaceId,
    sheetId,
    name: wanted.name,
    type: wanted.type,
    position: wanted.position ?? (columns.at(-1)?.position ?? 0) + 1,
    options: wanted.options ?? {},
    width: null,
    pinned: false,
    hidden: false,
    archivedAt: null,
  };
  await scope.tx.mutate.columns.insert(column);
  return column;
}
