import type {WebFeature} from '../../core/shell/feature.tsx';
import {BatchBanners} from './batch-banners.tsx';
import {BulkToolbar} from './bulk-toolbar.tsx';

export const batchesFeature: WebFeature = {
  name: 'batches',
  slots: {sheetBanner: BatchBanners, sheetToolbarEnd: BulkToolbar},
};
