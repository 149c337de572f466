import {isDeepStrictEqual} from 'node:util';
import type {Query} from '@rocicorp/zero';
import type {JsonObject} from '../../../zero-schema/core/json.ts';
import type {OwnedTable} from '../../../zero-schema/core/verbs/rows.ts';
import {type Change, touchPack} from '../../../zero-schema/core/verbs/scope.ts';
import {type Schema, type SheetRecord, zql} from '../../../zero-schema/schema.ts';
import {type Cell, readCell, withCell} from '../../../zero-schema/sheets/records/cell.ts';
import {saveRecords} from '../../../zero-schema/sheets/records/record-batch.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import type {Unit} from './units.ts';

type Draft = {table: OwnedTable; row: JsonObject; fields: Set<string>};

const SAVED_TOGETHER = new Set(['cells', 'sources', 'archivedAt']);

const tableOf = ({target}: Change): OwnedTable => (target === 'cell' ? 'records' : (target as OwnedTable));
const keyOf = (change: Change): string => `${tableOf(change)} ${change.rowId}`;

/** The fields that take a change back, or nothing if the row no longer holds what the change wrote. */
function reversal(row: JsonObject, {target, columnId, before, after}: Change): JsonObject | undefined {
  if (target !== 'cell') {
    return Object.entries(after).every(([field, value]) => isDeepStrictEqual(row[field], value)) ? before : undefined;
  }
  const record = row as SheetRecord;
  if (!columnId || !isDeepStrictEqual(readCell(record, columnId), after)) return undefined;
  return withCell(record, columnId, before as Cell);
}

/** The rows that an event changed, held in memory so that a large undo takes few statements. */
export class DraftRows {
  readonly #scope: ServerScope;
  readonly #drafts = new Map<string, Draft>();

  constructor(scope: ServerScope) {
    this.#scope = scope;
  }

  async load(changes: readonly Change[]): Promise<void> {
    const {tx, actor, lock} = this.#scope;
    for (const [table, ofTable] of Map.groupBy(changes, tableOf)) {
      const ids = [...new Set(ofTable.map(change => change.rowId))];
      await lock(table, ids);
      // The builder's types cannot follow a table name that is a variable, so one table stands for all.
      const rows = zql[table] as unknown as Query<'members', Schema>;
      for (const row of await tx.run(rows.where('id', 'IN', ids).where('workspaceId', actor.workspaceId))) {
        this.#drafts.set(`${table} ${row.id}`, {table, row, fields: new Set()});
      }
    }
  }

  /** Takes back all of a unit or, if any of it has been overwritten, none. */
  revert(unit: Unit): boolean {
    const next = new Map<string, Draft>();
    for (const change of unit) {
      const draft = next.get(keyOf(change)) ?? this.#drafts.get(keyOf(change));
      const fields = draft && reversal(draft.row, change);
      if (!draft || !fields) return false;
      const changed = new Set([...draft.fields, ...Object.keys(fields)]);
      next.set(keyOf(change), {...draft, row: {...draft.row, ...fields}, fields: changed});
    }
    for (const [key, draft] of next) this.#drafts.set(key, draft);
    // Cells first, as a verb journals them, so that a redo meets the decisions first.
    const noted = unit.toSorted((a, b) => Number(b.target === 'cell') - Number(a.target === 'cell'));
    for (const change of noted)
      this.#scope.journal.changes.push({...change, before: change.after, after: change.before});
    return true;
  }

  async save(): Promise<void> {
    const scope = this.#scope;
    const records: SheetRecord[] = [];
    const updates: Promise<void>[] = [];
    for (const {table, row, fields} of this.#drafts.values()) {
      if (fields.size === 0) continue;
      if (row.recordId && row.packKey) touchPack(scope, String(row.recordId), String(row.packKey));
      if (table === 'records' && fields.isSubsetOf(SAVED_TOGETHER)) records.push(row as SheetRecord);
      else {
        const rows = scope.tx.mutate[table] as unknown as {update(value: JsonObject): Promise<void>};
        updates.push(rows.update(Object.fromEntries(['id', ...fields].map(field => [field, row[field]]))));
      }
    }
    await Promise.all([saveRecords(scope, records), ...updates]);
  }
}
