import './prompts.css';
import type {WebFeature} from '../../core/shell/feature.tsx';
import {ComposeMenuItems, ComposePage} from './compose-page.tsx';
import {ModelsMenuItem, ModelsPage} from './models-page.tsx';
import {promptSurface} from './prompt-surface.ts';
import {RequestPage} from './request-page.tsx';
import {ResponsesPage} from './responses-page.tsx';

export const promptsFeature: WebFeature = {
  name: 'prompts',
  pages: [{path: '/models', Page: ModelsPage}],
  sheetPages: [
    {path: 'compose', Page: ComposePage},
    {path: 'request', Page: RequestPage},
    {path: 'responses', Page: ResponsesPage},
  ],
  surfaces: [promptSurface],
  slots: {accountMenu: ModelsMenuItem, sheetPackMenu: ComposeMenuItems},
};
