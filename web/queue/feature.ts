import type {WebFeature} from '../shell/feature.tsx';

export const queueFeature: WebFeature = {name: 'queue'};
