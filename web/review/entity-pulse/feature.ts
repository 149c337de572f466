import type {WebFeature} from '../../core/shell/feature.tsx';
import {pulseSurface} from './pulse-surface.ts';

export const pulseFeature: WebFeature = {name: 'pulse', surfaces: [pulseSurface]};
