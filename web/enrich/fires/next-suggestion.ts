import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {suggestionIn} from '../../../zero-schema/sheets/targets/suggestion.ts';
import type {OpenSheet} from '../../sheets/records/open-sheet.ts';

export type PackCell = {recordId: string; pack: Pack};

/** The next cell on show with a value to accept, stories aside: down this column and round again, then in the columns after it. */
export function nextSuggestion({sheet, columns, filled, store, view}: OpenSheet, from: PackCell): PackCell | undefined {
  const shown = view.shown.get();
  const [row, place] = [shown.indexOf(from.recordId), filled.indexOf(from.pack)];
  for (const pack of [from.pack, ...filled.slice(place + 1), ...filled.slice(0, Math.max(0, place))]) {
    const binding = bindPack(pack, sheet, columns);
    if (fieldOf(pack).reads.by === 'articles' || !binding.target || binding.target.hidden) continue;
    const ids = pack === from.pack ? [...shown.slice(row + 1), ...shown.slice(0, Math.max(0, row))] : shown;
    const recordId = ids.find(id => {
      const other = store.get(id);
      return other && suggestionIn(pack, other.record, binding, other.states[pack.key]);
    });
    if (recordId) return {recordId, pack};
  }
  return undefined;
}

/** Opens a cell's evidence under its row, with the cursor on the cell. */
export function openEvidence({sheet, view}: OpenSheet, {recordId, pack}: PackCell): void {
  view.open.set({recordId, packKey: pack.key});
  view.goTo(recordId, sheet.targets[pack.key]);
}
