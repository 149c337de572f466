import type {WebFeature} from '../../core/shell/feature.tsx';
import {HistoryPanel} from './history-panel.tsx';
import {LongWriteBanner} from './long-write-banner.tsx';

export const historyFeature: WebFeature = {
  name: 'history',
  slots: {sheetPanel: HistoryPanel, sheetBanner: LongWriteBanner},
};
