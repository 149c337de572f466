import type {WebFeature} from '../../core/shell/feature.tsx';
import {DecisionDialog} from './decision-dialog.tsx';
import {packSurface} from './pack-surface.ts';

export const triageFeature: WebFeature = {
  name: 'results',
  surfaces: [packSurface],
  slots: {sheetPanel: DecisionDialog},
};
