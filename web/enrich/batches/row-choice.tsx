import {type ReactNode, useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {Choice, Problem} from '../../core/widgets/field.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useSelectedRows, useStretchFilter} from '../../sheets/records/use-stretch-filter.ts';
import {useViewState} from '../../sheets/records/view-state.ts';

export const NO_ROWS: Filter = [{kind: 'records', ids: []}];

/** The rows that a dialog acts on: the selected ones if several are, else the visible ones. No filter is none yet. */
export function useRowChoice(): {filter: Filter | undefined; choice: ReactNode} {
  const {view} = useSheet();
  const [{filter}] = useViewState();
  const visible = useStore(view.shown).length;
  const selected = useSelectedRows();
  const [bySelection, setBySelection] = useState(selected.count > 1);
  const ofSelection = useStretchFilter(bySelection ? selected : undefined);
  const choice = selected.count > 1 && (
    <fieldset className="row wrap batch-rows" aria-label="Rows">
      <Choice type="radio" name="rows" checked={bySelection} onChange={() => setBySelection(true)}>
        {counted(selected.count, 'selected row')}
      </Choice>
      <Choice type="radio" name="rows" checked={!bySelection} onChange={() => setBySelection(false)}>
        {counted(visible, 'visible row')}
      </Choice>
      <Problem>{ofSelection.problem}</Problem>
    </fieldset>
  );
  return {filter: bySelection ? ofSelection.filter : filter, choice};
}
