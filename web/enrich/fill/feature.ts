import type {WebFeature} from '../../core/shell/feature.tsx';
import {FillButton} from './fill-button.tsx';

export const fillFeature: WebFeature = {name: 'fill', slots: {sheetToolbarEnd: FillButton}};
