import type {ReactNode} from 'react';
import {useCommands} from '../commands/commands.ts';
import {useViewState} from '../sheet/view-state.ts';
import {Button} from '../ui/button.tsx';

export function ColumnsToggle(): ReactNode {
  const [{allColumns}, update] = useViewState();
  const toggle = (): void => update({allColumns: !allColumns});
  useCommands([{label: 'Show or hide the other columns', group: 'Find', keys: ['shift+e'], run: toggle}]);
  return (
    <Button look={allColumns ? 'active' : undefined} aria-pressed={allColumns} onClick={toggle}>
      All columns
    </Button>
  );
}
