import type {Scope} from '../../core/verbs/scope.ts';
// biome-ignore lint/plugin: an exception to the areas, until decisions belong to findings
import {releaseWithdrawn} from '../../review/triage/decide.ts';
import {type SheetRecord, zql} from '../../schema.ts';
import {cellText, hasNoData} from './cell.ts';
import {saveRecords} from './record-batch.ts';
import {journalCells, sourceOf, writeCells} from './write-cell.ts';

type Texts = readonly (readonly [columnId: string, text: string])[];

function changedCells(scope: Scope, record: SheetRecord, texts: Texts) {
  const {via, userId} = scope.actor;
  const source = sourceOf(scope, via === 'workflow' && userId === null ? 'repaired' : 'typed');
  return texts
    .filter(([columnId, text]) => text !== cellText(record, columnId) || hasNoData(record, columnId))
    .map(([columnId, text]) => [columnId, {text, source}] as const);
}

/** Writes what a person typed into a locked record. A candidate whose value they replace goes back to pending. */
export async function typeCells(scope: Scope, record: SheetRecord, texts: Texts): Promise<SheetRecord> {
  const changed = changedCells(scope, record, texts);
  const next = await writeCells(scope, record, changed);
  for (const [columnId] of changed) await releaseWithdrawn(scope, next, columnId);
  return next;
}

/** `typeCells` for many locked records in a few statements. Gives the number of cells that changed. */
export async function typeManyCells(
  scope: Scope,
  edits: readonly {record: SheetRecord; texts: Texts}[],
): Promise<number> {
  const written = new Map<string, {record: SheetRecord; columnIds: string[]}>();
  let count = 0;
  for (const {record, texts} of edits) {
    const changed = changedCells(scope, record, texts);
    if (changed.length === 0) continue;
    written.set(record.id, {record: journalCells(scope, record, changed), columnIds: changed.map(([id]) => id)});
    count += changed.length;
  }
  await saveRecords(
    scope,
    [...written.values()].map(({record}) => record),
  );
  const accepted = await scope.tx.run(
    zql.triage.where('recordId', 'IN', [...written.keys()]).where('state', 'canonical'),
  );
  for (const [recordId, holders] of Map.groupBy(accepted, holder => holder.recordId)) {
    const edit = written.get(recordId);
    for (const columnId of edit?.columnIds ?? []) {
      if (edit && holders.some(holder => holder.columnId === columnId))
        await releaseWithdrawn(scope, edit.record, columnId);
    }
  }
  return count;
}
