import type {WebFeature} from '../../core/shell/feature.tsx';
import {NewSheet} from './new-sheet.tsx';

export const importFeature: WebFeature = {name: 'import', slots: {homeActions: NewSheet}};
