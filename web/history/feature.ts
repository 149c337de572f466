import type {WebFeature} from '../shell/feature.tsx';
import {UndoKeys} from './undo-keys.ts';

export const historyFeature: WebFeature = {name: 'history', slots: {sheetPanel: UndoKeys}};
