import {ColumnsPopover} from '../editing/columns-popover.tsx';
import {ArchivedBanner, SheetMenu} from '../editing/sheet-menu.tsx';
import type {WebFeature} from '../shell/feature.tsx';

export const gridFeature: WebFeature = {
  name: 'grid',
  slots: {sheetTitle: SheetMenu, sheetBanner: ArchivedBanner, sheetToolbarStart: ColumnsPopover},
};
