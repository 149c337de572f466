import type {WebFeature} from '../../core/shell/feature.tsx';
import {CollectPage} from './collect-page.tsx';
import {Flow} from './flow.tsx';

export const flowFeature: WebFeature = {
  name: 'flow',
  sheetPages: [{path: 'collect', Page: CollectPage, menuLabel: 'Where the records came from'}],
  slots: {sheetBanner: Flow},
};
