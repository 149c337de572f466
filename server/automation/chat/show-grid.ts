import {type GridChange, GridChangeSchema} from '../../../zero-schema/automation/chat/grid-change.ts';
import {fold} from '../../../zero-schema/core/fold.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {parseArgs} from '../../../zero-schema/core/verbs/verb.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import {bundleKeysIn, type ConditionOf, MAX_VALUES} from '../../../zero-schema/sheets/filters/filter.ts';
import {comparable, valuesOf} from '../../../zero-schema/sheets/filters/typed-values.ts';
import {getColumn} from '../../../zero-schema/sheets/records/lookups.ts';
import {readAs} from '../../../zero-schema/sheets/records/notation.ts';
import {getBundle} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {Work} from '../../core/database/transaction.ts';

function checkRange(column: Column, {min = '', max = ''}: ConditionOf<'range'>): void {
  const unreadable = [min, max].find(end => end.trim() && comparable(readAs(column), end) === null);
  if (unreadable) throw new Refusal('invalid', `“${unreadable}” cannot be read as a value of ${column.name}.`);
}

/** Nobody picked these from a list, so "leeds" stands for the "Leeds" that the column has. */
async function asSpelt(sql: Sql, {id, sheetId, type}: Column, values: readonly string[]): Promise<string[]> {
  const wanted = values.flatMap(value => valuesOf(type, value));
  const cells = await sql<{text: string}[]>`
    select distinct cells->>${id} as text from records where sheet_id = ${sheetId} and archived_at is null and cells ? ${id}`;
  const spellings = Map.groupBy(new Set(cells.flatMap(({text}) => valuesOf(type, text))), fold);
  return [...new Set(wanted.flatMap(value => spellings.get(fold(value)) ?? value))].slice(0, MAX_VALUES);
}

/** A change to the person's grid that their browser can apply as it stands. */
export async function checkGridChange(work: Work, actor: Actor, sheetId: string, args: unknown): Promise<GridChange> {
  const reader = {...work, actor};
  const change = parseArgs(GridChangeSchema, args);
  if (Object.values(change).every(part => part === undefined))
    throw new Refusal('invalid', 'That names no filter, sort or search.');
  for (const {columnId} of change.sort ?? []) await getColumn(reader, sheetId, columnId);
  for (const key of bundleKeysIn(change.filter ?? [])) await getBundle(reader, key);
  for (const condition of change.filter ?? []) {
    if (!('columnId' in condition)) continue;
    const column = await getColumn(reader, sheetId, condition.columnId);
    if (condition.kind === 'range') checkRange(column, condition);
    if (condition.kind === 'values') condition.values = await asSpelt(work.sql, column, condition.values);
  }
  return change;
}
