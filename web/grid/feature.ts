import type {WebFeature} from '../shell/feature.tsx';
import {ColumnsToggle} from './columns-toggle.tsx';

export const gridFeature: WebFeature = {name: 'grid', slots: {sheetToolbarStart: ColumnsToggle}};
