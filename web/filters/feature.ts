import type {WebFeature} from '../shell/feature.tsx';
import {ApplySort} from './apply-sort.ts';
import {FilterTools} from './filter-tools.tsx';
import {HeldRows} from './held-rows.tsx';

export const filtersFeature: WebFeature = {
  name: 'filters',
  slots: {sheetToolbarStart: FilterTools, sheetOverlay: HeldRows, sheetPanel: ApplySort},
};
