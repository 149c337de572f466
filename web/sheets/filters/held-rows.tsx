import type {ReactNode} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {useSelected, useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../records/sheet-context.ts';

/** It floats over the grid, because a bar that came and went would itself move the rows. */
export function HeldRows(): ReactNode {
  const {view} = useSheet();
  const held = useSelected(view.held, ({count}) => count);
  const unsorted = useStore(view.unsorted);
  const isArranging = useStore(view.arranging);
  function refresh(): void {
    view.settle();
    if (unsorted) view.sortAgain();
  }
  const isStale = held > 0 || unsorted;
  useCommands([{label: 'Apply the filter and sort again', group: 'Find', disabled: !isStale, run: refresh}]);
  if (isArranging) return <output className="held-rows arranging chip blue">Finding the rows…</output>;
  return (
    isStale && (
      <Button className="held-rows" look="active" onClick={refresh}>
        {held > 0 ? `${counted(held, 'row')} changed · refresh` : 'Rows are out of order · sort again'}
      </Button>
    )
  );
}
