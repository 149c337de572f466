import type {ReactNode} from 'react';
import {Slot} from '../../core/shell/feature.tsx';
import {StatusFilters} from '../filters/status-filters.tsx';
import {Grid} from '../grid/grid.tsx';
import {LeaveFocusButton} from './focus.tsx';
import {LaterSlot} from './later-slot.tsx';
import {PackMenu} from './pack-menu.tsx';
import {useSheet} from './sheet-context.ts';

export function RecordsScreen(): ReactNode {
  const {
    surface: {Toolbar, Commands},
    isFocused,
  } = useSheet();
  return (
    <>
      <div className="bar toolbar">
        {Toolbar ? (
          <Toolbar />
        ) : (
          <>
            <LeaveFocusButton />
            <PackMenu />
            <StatusFilters />
          </>
        )}
        <Slot name="sheetToolbarStart" />
        <div className="row end toolbar-end">
          <LaterSlot name="sheetToolbarEnd" />
        </div>
      </div>
      {/* Each of the two has its own widths and headers. */}
      <Grid key={String(isFocused)} />
      {Commands && <Commands />}
      <Slot name="sheetOverlay" />
    </>
  );
}
