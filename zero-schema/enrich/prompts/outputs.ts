import type {Scope} from '../../core/verbs/scope.ts';
import type {Column, Sheet} from '../../schema.ts';
import {createColumn} from '../../sheets/records/create-column.ts';
import {getColumns, getSheet, lockSheet} from '../../sheets/records/lookups.ts';
import {columnNamed} from '../../sheets/targets/binding.ts';
import type {Pack} from '../../sheets/targets/pack.ts';
import type {Output} from './prompt.ts';

/** The first output is the pack's target. The sheet remembers the others likewise, so that they can be renamed. */
const targetKey = (pack: Pack, {name}: Output): string => (name === pack.target ? pack.key : `${pack.key}/${name}`);

export function outputColumn(pack: Pack, output: Output, sheet: Sheet, columns: readonly Column[]): Column | undefined {
  return columns.find(({id}) => id === sheet.targets[targetKey(pack, output)]) ?? columnNamed(columns, output.name);
}

/** The column that an output fills, created with the output's type if the sheet lacks it. */
export async function attachOutput(scope: Scope, sheetId: string, pack: Pack, output: Output): Promise<Column> {
  const key = targetKey(pack, output);
  const {targets} = await getSheet(scope, sheetId);
  const attached = (await getColumns(scope, sheetId)).find(({id}) => id === targets[key]);
  if (attached) return attached;

  const sheet = await lockSheet(scope, sheetId);
  const {name, type, choices} = output;
  const column =
    outputColumn(pack, output, sheet, await getColumns(scope, sheetId)) ??
    (await createColumn(scope, sheetId, {name, type, options: type === 'select' ? {choices} : {}}));
  await scope.tx.mutate.sheets.update({id: sheetId, targets: {...sheet.targets, [key]: column.id}});
  return column;
}
