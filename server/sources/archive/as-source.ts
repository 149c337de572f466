import {FIELD_NAMES, fieldColumnId, isTypedField} from '../../../zero-schema/sources/fields.ts';
import {readSource, type Source} from '../../../zero-schema/sources/source.ts';
import type {SavedSource} from './snapshot.ts';

export const TYPED_FIELDS = FIELD_NAMES.filter(isTypedField);

export const cellsOf = (sheetId: string, {fields}: SavedSource): Record<string, string> =>
  Object.fromEntries(TYPED_FIELDS.map(field => [fieldColumnId(sheetId, field), fields[field]]));

/** Reads a saved source by the same rules as a live one. Its id is its lineage. */
export function asSource(saved: SavedSource): Source {
  const place = {id: saved.lineage, workspaceId: '', sheetId: ''};
  const unset = {assigneeId: null, mergedInto: null, archivedAt: null};
  const record = {...place, ...unset, position: saved.position, cells: cellsOf('', saved), sources: {}};
  const gate = {...saved, ...place, ranks: Object.fromEntries(saved.ranks), checking: false, fetching: false};
  return readSource(record, gate);
}
