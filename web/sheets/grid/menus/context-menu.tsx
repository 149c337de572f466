import {DropdownMenu as Radix} from 'radix-ui';
import {type ReactNode, useRef} from 'react';
import {Slot} from '../../../core/shell/feature.tsx';
import {useStore} from '../../../core/widgets/store.ts';
import {useSheet} from '../../records/sheet-context.ts';
import {type OpenMenu, useGrid} from '../grid-context.ts';
import {CommandItems, type MenuEntry} from './command-items.tsx';
import {useHeaderEntries} from './use-header-entries.ts';

type Entries = {cell: readonly MenuEntry[]; history: readonly MenuEntry[]; record: readonly MenuEntry[]};

const NAMES = {cell: 'Cell menu', row: 'Row menu', header: 'Header menu'};

function Shown({kind, columnId, x, y, cell, history, record}: OpenMenu & Entries): ReactNode {
  const {view} = useSheet();
  const {layout, menu} = useGrid();
  const header = useHeaderEntries(columnId);
  const isData = layout.dataColumn(columnId) !== undefined;
  const groups =
    kind === 'header' ? header : kind === 'row' || isData ? [cell, isData ? history : [], record] : [record];
  const chosen = useRef<() => unknown>(undefined);

  /** The focus goes back to the cell first, so that a command acts on it and a dialog returns to it. */
  function afterClosing(event: Event): void {
    event.preventDefault();
    const cursor = view.cursor.get();
    if (cursor && document.activeElement === document.body) layout.focus(cursor);
    chosen.current?.();
  }
  return (
    <Radix.Root open modal={false} onOpenChange={() => menu.set(null)}>
      <Radix.Trigger asChild>
        <button
          type="button"
          className="menu-anchor"
          tabIndex={-1}
          aria-label={NAMES[kind]}
          style={{left: x, top: y}}
        />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className="menu"
          align="start"
          side={kind === 'header' ? 'bottom' : 'right'}
          collisionPadding={8}
          onCloseAutoFocus={afterClosing}
        >
          <CommandItems
            groups={groups}
            choose={run => {
              chosen.current = run;
            }}
          />
          {kind !== 'header' && <Slot name="sheetRowMenu" />}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function ContextMenu(entries: Entries): ReactNode {
  const open = useStore(useGrid().menu);
  return open && <Shown key={`${open.x} ${open.y}`} {...open} {...entries} />;
}
