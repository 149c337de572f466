import type {WebFeature} from '../../core/shell/feature.tsx';
import {ColumnsPopover} from '../editing/columns-popover.tsx';
import {ArchivedBanner, SheetMenu} from '../editing/sheet-menu.tsx';

export const gridFeature: WebFeature = {
  name: 'grid',
  slots: {sheetTitle: SheetMenu, sheetBanner: ArchivedBanner, sheetToolbarStart: ColumnsPopover},
};
