import {type ReactNode, useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {Choice} from '../../core/widgets/field.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';

/** The rows that a dialog acts on: the selected ones if several are, else the visible ones. */
export function useRowChoice(): {filter: Filter; choice: ReactNode} {
  const {view} = useSheet();
  const [{filter}] = useViewState();
  const visible = useStore(view.shown).length;
  const [selected] = useState(() => view.selection.get()?.recordIds ?? []);
  const [bySelection, setBySelection] = useState(selected.length > 1);
  const choice = selected.length > 1 && (
    <fieldset className="row wrap batch-rows" aria-label="Rows">
      <Choice type="radio" name="rows" checked={bySelection} onChange={() => setBySelection(true)}>
        {counted(selected.length, 'selected row')}
      </Choice>
      <Choice type="radio" name="rows" checked={!bySelection} onChange={() => setBySelection(false)}>
        {counted(visible, 'visible row')}
      </Choice>
    </fieldset>
  );
  return {filter: bySelection ? [{kind: 'records', ids: [...selected]}] : filter, choice};
}
