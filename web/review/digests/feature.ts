import type {WebFeature} from '../../core/shell/feature.tsx';
import {DigestButton, DigestsPage} from './digests-page.tsx';

export const digestsFeature: WebFeature = {
  name: 'digests',
  sheetPages: [{path: 'digests', Page: DigestsPage, menuLabel: 'Digests'}],
  slots: {sheetUpdatesToolbar: DigestButton},
};
