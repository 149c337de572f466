import type {WebFeature} from '../../core/shell/feature.tsx';
import {entityPulseSurface} from './pulse-surface.ts';

export const entityPulseFeature: WebFeature = {name: 'pulse', surfaces: [entityPulseSurface]};
