import {Check, ChevronDown} from 'lucide-react';
import type {ReactNode} from 'react';
import {bundlesOf} from '../../../zero-schema/packs.ts';
import {bundleKeyOf, type Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Menu, MenuItem, MenuLine} from '../../core/widgets/menu.tsx';
import {StatusFilters} from '../../sheets/filters/status-filters.tsx';
import {useCondition} from '../../sheets/filters/use-condition.ts';
import {FocusButton} from '../../sheets/records/focus.tsx';
import {InPack, usePackInHand} from '../../sheets/records/in-hand.tsx';
import {useChooseBundle} from '../../sheets/records/pack-menu.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';

/** The filters of one filled column, and the choice of which. */
export function TableToolbar(): ReactNode {
  const {sheet, columns, packs, filled, view} = useSheet();
  const [status, setStatus] = useCondition(['status']);
  const focusOn = useChooseBundle();
  const inHand = usePackInHand();
  // A filter stays with its column while the cursor wanders.
  const pack =
    filled.find(each => bundleKeyOf(each) === status?.bundleKey && each.key === (status.packKey ?? each.key)) ?? inHand;
  const nameOf = ({key, name}: Pack): string => columns.find(({id}) => id === sheet.targets[key])?.name ?? name;
  function choose(next: Pack): void {
    view.open.set(null);
    view.packKey.set(next.key);
    if (status) setStatus({...status, bundleKey: bundleKeyOf(next), packKey: next.bundle ? next.key : undefined});
  }
  const trigger = (
    <Button look="quiet" className="table-column">
      {pack ? (
        <>
          <span className="muted">in</span> <strong className="clip">{nameOf(pack)}</strong>
        </>
      ) : (
        'Find'
      )}
      <ChevronDown size={14} />
    </Button>
  );
  return (
    <>
      {pack && (
        <InPack pack={pack}>
          <StatusFilters />
        </InPack>
      )}
      <Menu trigger={trigger}>
        {filled.map(each => (
          <MenuItem key={each.key} onSelect={() => choose(each)}>
            <span className="grow">{nameOf(each)}</span>
            {each === pack && <Check size={14} />}
          </MenuItem>
        ))}
        {pack && <MenuLine />}
        {bundlesOf(packs)
          .filter(bundle => bundle.packs.length > 1 || !bundle.packs.some(each => filled.includes(each)))
          .map(({key, name}) => (
            <MenuItem key={key} onSelect={() => focusOn(key)}>
              <span className="muted">Find</span> {name}
            </MenuItem>
          ))}
      </Menu>
      <FocusButton />
    </>
  );
}
