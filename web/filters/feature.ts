import type {WebFeature} from '../shell/feature.tsx';
import {ColumnFilters} from './column-filters.tsx';

export const filtersFeature: WebFeature = {name: 'filters', slots: {sheetToolbarStart: ColumnFilters}};
