import type {WebFeature} from '../../core/shell/feature.tsx';
import {UpdatesPage} from './updates-page.tsx';
import {useNewCount} from './use-check.ts';

const HINTS = [
  ['A', 'accept'],
  ['C', 'context'],
  ['X', 'discard'],
  ['L', 'later'],
  ['J K', 'move'],
  ['O', 'open link'],
  ['Shift D', 'dismiss the rest'],
] as const;

export const updatesFeature: WebFeature = {
  name: 'updates',
  sheetPages: [{path: 'new', Page: UpdatesPage, hints: HINTS}],
  sheetTabs: [{path: 'new', label: 'What’s new', order: 30, useCount: useNewCount}],
};
