import type {WebFeature} from '../../core/shell/feature.tsx';
import {tableSurface} from './table-surface.ts';

export const tableFeature: WebFeature = {name: 'table', tableSurface};
