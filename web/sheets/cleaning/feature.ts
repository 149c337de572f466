import {NOTATION_WORDS, notationOf, notationsFor} from '../../../zero-schema/sheets/records/notation.ts';
import type {WebFeature} from '../../core/shell/feature.tsx';
import {CleaningDialogs, openDialog} from './dialogs.tsx';

export const cleaningFeature: WebFeature = {
  name: 'cleaning',
  slots: {sheetOverlay: CleaningDialogs},
  columnEntries(column) {
    const notation = notationOf(column);
    const read = {
      label: notation ? `Read as ${NOTATION_WORDS[notation]}…` : 'Read as numbers or dates…',
      run: () => openDialog.set({columnId: column.id, tool: 'notation'}),
    };
    const clean = {label: 'Clean, split or join…', run: () => openDialog.set({columnId: column.id, tool: 'replace'})};
    return notationsFor(column.type).length > 0 ? [read, clean] : [clean];
  },
};
