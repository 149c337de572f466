import type {Scope} from '../../core/verbs/scope.ts';
import type {Column} from '../../schema.ts';
import {fieldOf} from '../../sheets/fields/fields.ts';
import {COLUMN_TYPES, type ColumnType} from '../../sheets/records/cell.ts';
import {createColumn} from '../../sheets/records/create-column.ts';
import {getColumns, getSheet, lockSheet} from '../../sheets/records/lookups.ts';
import {bindPack} from '../../sheets/targets/binding.ts';
import type {Pack} from '../../sheets/targets/pack.ts';
import {attachOutput} from '../prompts/outputs.ts';
import {isPromptPack, promptOfPack} from '../prompts/prompt.ts';

export function columnTypeOf(pack: Pack): ColumnType {
  const {columnType, holds} = fieldOf(pack);
  const answer = pack.steps[0]?.params.answer;
  if (answer === 'date') return 'date';
  return (
    COLUMN_TYPES.find(type => type === pack.settings?.columnType) ??
    columnType ??
    (holds !== 'link' ? 'text' : pack.shape === 'list' ? 'links' : 'url')
  );
}

/** The column that a pack fills on a sheet, created on first use and remembered so that it can be renamed. */
export async function attachPack(scope: Scope, sheetId: string, pack: Pack): Promise<Column> {
  const seen = await getSheet(scope, sheetId);
  const attached = (await getColumns(scope, sheetId)).find(column => column.id === seen.targets[pack.key]);
  if (attached) return attached;
  if (isPromptPack(pack))
    for (const output of promptOfPack(pack).outputs) await attachOutput(scope, sheetId, pack, output);

  // Read again under the lock, so that two first uses make one column.
  const sheet = await lockSheet(scope, sheetId);
  const columns = await getColumns(scope, sheetId);
  const target =
    bindPack(pack, sheet, columns).target ??
    (await createColumn(scope, sheetId, {name: pack.target, type: columnTypeOf(pack)}));
  await scope.tx.mutate.sheets.update({
    id: sheetId,
    targets: {...sheet.targets, [pack.key]: target.id},
    websiteColumnId: sheet.websiteColumnId ?? (fieldOf(pack).isWebsite ? target.id : null),
  });
  return target;
}
