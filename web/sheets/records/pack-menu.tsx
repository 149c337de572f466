import {Check, ChevronDown} from 'lucide-react';
import type {ReactNode} from 'react';
import {bundlesOf} from '../../../zero-schema/packs.ts';
import {Slot} from '../../core/shell/feature.tsx';
import {Button} from '../../core/widgets/button.tsx';
import {Menu, MenuItem} from '../../core/widgets/menu.tsx';
import {useSheet} from './sheet-context.ts';
import {useViewState} from './view-state.ts';

/** Switches the grid to another pack or bundle. Conditions on the old one's results would match nothing, so they go. */
export function useChooseBundle(): (bundleKey: string) => void {
  const {view} = useSheet();
  const [{filter}, update] = useViewState();
  return bundleKey => {
    view.open.set(null);
    update({bundleKey, filter: filter.filter(condition => !('bundleKey' in condition))});
  };
}

export function PackMenu(): ReactNode {
  const {packs, bundle} = useSheet();
  const choose = useChooseBundle();
  const trigger = (
    <Button>
      <span className="muted">Find</span> <strong>{bundle.name}</strong>
      <ChevronDown size={14} />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {bundlesOf(packs).map(({key, name}) => (
        <MenuItem key={key} onSelect={() => choose(key)}>
          <span className="grow">{name}</span>
          {key === bundle.key && <Check size={14} />}
        </MenuItem>
      ))}
      <Slot name="sheetPackMenu" />
    </Menu>
  );
}
