import {keyWords} from '../../core/commands/keys.ts';
import type {WebFeature} from '../../core/shell/feature.tsx';
import {QueueButton} from './queue-button.tsx';
import {QueuePage} from './queue-page.tsx';
import {useItemsLeft} from './use-tally.ts';

const HINTS = [
  ['J K', 'move'],
  ['1–4', 'discard with a reason'],
  ['Space', 'read on'],
  ['W', 'note'],
  ['U', 'back to pending'],
  [keyWords('mod+z'), 'undo'],
] as const;

export const queueFeature: WebFeature = {
  name: 'queue',
  sheetPages: [{path: 'queue', Page: QueuePage, hints: HINTS}],
  sheetTabs: [{path: 'queue', label: 'Review', order: 20, useCount: useItemsLeft}],
  slots: {sheetToolbarEnd: QueueButton},
};
