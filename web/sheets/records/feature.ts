import type {WebFeature} from '../../core/shell/feature.tsx';
import {SheetPage} from './sheet-page.tsx';

export const recordsFeature: WebFeature = {
  name: 'sheet',
  pages: [{path: '/sheets/:sheetId/:screen?', Page: SheetPage}],
  sheetTabs: [{path: '', label: 'Table', order: 10}],
};
