import type {WebFeature} from '../../core/shell/feature.tsx';
import {FilterTools} from './filter-tools.tsx';
import {HeldRows} from './held-rows.tsx';
import {StatusMeaning} from './status-meaning.tsx';

export const filtersFeature: WebFeature = {
  name: 'filters',
  slots: {sheetToolbarStart: FilterTools, sheetFoot: StatusMeaning, sheetOverlay: HeldRows},
};
