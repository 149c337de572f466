import {Refusal} from '../../core/verbs/refusal.ts';
import {getRow} from '../../core/verbs/rows.ts';
import type {Scope} from '../../core/verbs/scope.ts';
import type {Column} from '../../schema.ts';
import {getColumn, getColumns, openSheet} from '../records/lookups.ts';
import {columnNamed} from '../targets/binding.ts';

export const MAX_CHOICES = 200;

/** What a select column offers. A cell may still hold any other text. */
export const choicesOf = ({options}: Column): string[] =>
  Array.isArray(options.choices) ? options.choices.map(String) : [];

/** A live column and the sheet's others, read under the sheet's lock. */
export async function openColumn(scope: Scope, id: string): Promise<{column: Column; others: Column[]}> {
  const {sheetId} = await getRow(scope, 'columns', id, 'column');
  await scope.lock('sheets', [sheetId]);
  await openSheet(scope, sheetId);
  const others = (await getColumns(scope, sheetId)).filter(other => other.id !== id);
  return {column: await getColumn(scope, sheetId, id), others};
}

/** Packs, templates and files find a column by its name, so no two may share one. */
export function checkNameIsFree(columns: readonly Column[], name: string): void {
  const taken = columnNamed(columns, name);
  if (taken) throw new Refusal('conflict', `There is already a column called “${taken.name}”.`);
}

export function freeName(columns: readonly Column[], name: string): string {
  let free = name;
  for (let number = 2; columnNamed(columns, free); number++) free = `${name} ${number}`;
  return free;
}

/** The position just before a column, or after the last. */
export function positionBefore(columns: readonly Column[], next: Column | undefined): number {
  if (!next) return (columns.at(-1)?.position ?? 0) + 1;
  const previous = columns.findLast(column => column.position < next.position);
  return previous ? (previous.position + next.position) / 2 : next.position - 1;
}
