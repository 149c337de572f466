import type {WebFeature} from '../shell/feature.tsx';

export const pulseFeature: WebFeature = {name: 'pulse'};
