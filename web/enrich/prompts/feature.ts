import './prompts.css';
import type {WebFeature} from '../../core/shell/feature.tsx';
import {ComposeMenuItems, ComposePage} from './compose-page.tsx';
import {ModelsMenuItem, ModelsPage} from './models-page.tsx';
import {RequestPage} from './request-page.tsx';

export const promptsFeature: WebFeature = {
  name: 'prompts',
  pages: [{path: '/models', Page: ModelsPage}],
  sheetPages: [
    {path: 'compose', Page: ComposePage, menuLabel: 'Write a prompt'},
    {path: 'request', Page: RequestPage},
  ],
  slots: {accountMenu: ModelsMenuItem, sheetPackMenu: ComposeMenuItems},
};
