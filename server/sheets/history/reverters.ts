import {isDeepStrictEqual} from 'node:util';
import type {JsonObject} from '../../../zero-schema/core/json.ts';
import {findRow, type OwnedTable, patchRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {Change} from '../../../zero-schema/core/verbs/scope.ts';
import {type Cell, readCell} from '../../../zero-schema/sheets/records/cell.ts';
import {writeCells} from '../../../zero-schema/sheets/records/write-cell.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';

/** Takes one change back, as a new change. False when it was left alone because somebody has changed it since. */
export type Reverter = (scope: ServerScope, change: Change) => Promise<boolean>;

/** A feature's own way to revert changes to a table, in place of the usual one. */
export type Reverters = Partial<Record<Change['target'], Reverter>>;

declare module '../../core/feature.ts' {
  interface Feature {
    reverters?: Reverters;
  }
}

export const revertCell: Reverter = async (scope, {rowId, columnId, before, after}) => {
  const record = await findRow(scope, 'records', rowId);
  if (!record || !columnId || !isDeepStrictEqual(readCell(record, columnId), after)) return false;
  await writeCells(scope, record, [[columnId, before as Cell]]);
  return true;
};

export const revertRow: Reverter = async (scope, {target, rowId, before, after}) => {
  const table = target as OwnedTable;
  await scope.lock(table, [rowId]);
  const row = await findRow(scope, table, rowId);
  const untouched = ([field, value]: [string, unknown]): boolean =>
    isDeepStrictEqual((row as JsonObject)[field], value);
  if (!row || !Object.entries(after).every(untouched)) return false;
  await patchRow(scope, table, row, before);
  return true;
};
