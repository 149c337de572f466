import {releaseWithdrawn} from '../curation/decide.ts';
import type {SheetRecord} from '../schema.ts';
import type {Scope} from '../verbs/scope.ts';
import {cellText, hasNoData} from './cell.ts';
import {sourceOf, writeCells} from './write-cell.ts';

/** Writes what a person typed into a locked record. A candidate whose value they replace goes back to pending. */
export async function typeCells(
  scope: Scope,
  record: SheetRecord,
  texts: readonly (readonly [columnId: string, text: string])[],
): Promise<SheetRecord> {
  const source = sourceOf(scope, 'typed');
  const changed = texts.filter(
    ([columnId, text]) => text !== cellText(record, columnId) || hasNoData(record, columnId),
  );
  const next = await writeCells(
    scope,
    record,
    changed.map(([columnId, text]) => [columnId, {text, source}]),
  );
  for (const [columnId] of changed) if (record.sources[columnId]) await releaseWithdrawn(scope, next, columnId);
  return next;
}
