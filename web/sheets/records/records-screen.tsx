import type {ReactNode} from 'react';
import {Slot} from '../../core/shell/feature.tsx';
import {StatusFilters} from '../filters/status-filters.tsx';
import {Grid} from '../grid/grid.tsx';
import {LaterSlot} from './later-slot.tsx';
import {PackMenu} from './pack-menu.tsx';
import {useSheet} from './sheet-context.ts';

export function RecordsScreen(): ReactNode {
  const {Toolbar, Commands} = useSheet().surface;
  return (
    <>
      <div className="bar toolbar">
        {Toolbar ? (
          <Toolbar />
        ) : (
          <>
            <PackMenu />
            <StatusFilters />
          </>
        )}
        <Slot name="sheetToolbarStart" />
        <div className="row end toolbar-end">
          <LaterSlot name="sheetToolbarEnd" />
        </div>
      </div>
      <Grid />
      {Commands && <Commands />}
      <Slot name="sheetOverlay" />
    </>
  );
}
