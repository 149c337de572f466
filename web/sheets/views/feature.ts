import type {WebFeature} from '../../core/shell/feature.tsx';
import {CoveragePanel} from './coverage-panel.tsx';
import {OpenRowAddress} from './open-row-address.ts';
import {ViewMenu} from './view-menu.tsx';

export const viewsFeature: WebFeature = {
  name: 'finding',
  slots: {sheetToolbarStart: ViewMenu, sheetPanel: CoveragePanel, sheetOverlay: OpenRowAddress},
};
