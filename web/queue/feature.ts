import type {WebFeature} from '../shell/feature.tsx';
import {QueueButton} from './queue-button.tsx';
import {QueuePage} from './queue-page.tsx';

export const queueFeature: WebFeature = {
  name: 'queue',
  sheetPages: [{path: 'queue', Page: QueuePage}],
  slots: {sheetToolbarEnd: QueueButton},
};
