import type {WebFeature} from '../../core/shell/feature.tsx';
import {packSurface} from './pack-surface.ts';

export const resultsFeature: WebFeature = {name: 'results', surfaces: [packSurface]};
