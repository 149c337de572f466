import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import type {Measure} from '../../../zero-schema/sheets/filters/measure.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import type {OpenSheet} from '../../sheets/records/open-sheet.ts';
import {nextRow, nextRowRound} from '../../sheets/records/reach.ts';

export type PackCell = {recordId: string; pack: Pack};

/** The next cell on show with a value to accept, stories aside: down this column and round again, then in the columns after it. */
export async function nextSuggestion(open: OpenSheet, from: PackCell): Promise<PackCell | undefined> {
  const {sheet, columns, filled} = open;
  const place = filled.indexOf(from.pack);
  for (const pack of [from.pack, ...filled.slice(place + 1), ...filled.slice(0, Math.max(0, place))]) {
    const binding = bindPack(pack, sheet, columns);
    if (fieldOf(pack).reads.by === 'articles' || !binding.target || binding.target.hidden) continue;
    const measure: Measure = {filter: [], each: {kind: 'suggestions', packKeys: [pack.key]}};
    const recordId =
      pack === from.pack ? await nextRowRound(open, measure, from.recordId) : (await nextRow(open, measure))?.id;
    if (recordId) return {recordId, pack};
  }
  return undefined;
}

/** Opens a cell's evidence under its row, with the cursor on the cell. */
export function openEvidence({sheet, view}: OpenSheet, {recordId, pack}: PackCell): void {
  view.open.set({recordId, packKey: pack.key});
  view.goTo(recordId, sheet.targets[pack.key]);
}
