import type {WebFeature} from '../../core/shell/feature.tsx';
import {PromotePage} from './promote-page.tsx';

export const versionsFeature: WebFeature = {
  name: 'versions',
  sheetPages: [{path: 'promote', Page: PromotePage, menuLabel: 'Versions'}],
};
