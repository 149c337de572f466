import {ArrowLeft} from 'lucide-react';
import type {ReactNode} from 'react';
import {bundleKeyOf} from '../../../zero-schema/sheets/targets/pack.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {usePackInHand} from './in-hand.tsx';
import {useSheet} from './sheet-context.ts';
import {useViewState} from './view-state.ts';

/** The second works on a cell that takes typing too. */
const KEYS = ['z', 'mod+.'];

/** From the whole table to the column in hand, with its connectors. */
export function FocusButton(): ReactNode {
  const {bundle, view} = useSheet();
  const pack = usePackInHand();
  const [{filter}, update] = useViewState();
  function run(): void {
    const bundleKey = pack ? bundleKeyOf(pack) : bundle.key;
    const open = view.open.get();
    if (open) view.open.set({recordId: open.recordId, packKey: pack?.key});
    update({bundleKey, filter: filter.filter(each => !('bundleKey' in each) || each.bundleKey === bundleKey)});
  }
  useCommands([{label: 'Show only this column', group: 'Columns', keys: KEYS, run}]);
  return (
    pack && (
      <Button title="Z" onClick={run}>
        Only this column
      </Button>
    )
  );
}

export function LeaveFocusButton(): ReactNode {
  const {bundle, view} = useSheet();
  const [, update] = useViewState();
  function run(): void {
    view.packKey.set(view.open.get()?.packKey ?? bundle.packs[0]?.key ?? null);
    update({bundleKey: null, allColumns: false});
  }
  useCommands([{label: 'Show the whole table', group: 'Columns', keys: KEYS, run}]);
  return (
    <Button className="leave-focus" aria-label="Whole table" title="Show the whole table (Z)" onClick={run}>
      <ArrowLeft size={14} />
    </Button>
  );
}
