import type {WebFeature} from '../../core/shell/feature.tsx';
import {assigneeColumn} from './assignee-column.tsx';
import {Colleagues} from './colleagues.tsx';
import {RowMenuItems, RowTools} from './row-tools.tsx';

export const teamFeature: WebFeature = {
  name: 'team',
  gridColumns: assigneeColumn,
  slots: {sheetHeaderEnd: Colleagues, sheetRowMenu: RowMenuItems, sheetOverlay: RowTools},
};
