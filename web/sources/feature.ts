import type {WebFeature} from '../core/shell/feature.tsx';
import {DraftPage} from './draft-page.tsx';
import {inPools, PoolBanner, PoolScreens} from './frame.tsx';
import {NewPool} from './import-dialog.tsx';
import {SearchesPage} from './searches-page.tsx';
import {SectionsPage} from './sections-page.tsx';
import {SendItems, SendItemsItem} from './send-items.tsx';
import {poolSurface} from './surface.ts';
import {PoolButtons} from './toolbar.tsx';

export const sourcesFeature: WebFeature = {
  name: 'sources',
  surfaces: [poolSurface],
  sheetPages: [
    {path: 'sections', Page: inPools(SectionsPage)},
    {path: 'searches', Page: inPools(SearchesPage)},
    {path: 'draft', Page: inPools(DraftPage)},
  ],
  slots: {
    homeActions: NewPool,
    sheetHeaderCentre: inPools(PoolScreens),
    sheetBanner: inPools(PoolBanner),
    sheetToolbarEnd: inPools(PoolButtons),
    sheetOverlay: SendItems,
    sheetPackMenu: SendItemsItem,
    sheetRowMenu: SendItemsItem,
  },
};
