import type {WebFeature} from '../../core/shell/feature.tsx';
import {promptSurface} from './prompt-surface.ts';
import {ResponsesPage} from './responses-page.tsx';

export const responsesFeature: WebFeature = {
  name: 'responses',
  sheetPages: [{path: 'responses', Page: ResponsesPage}],
  surfaces: [promptSurface],
};
