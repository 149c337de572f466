import type {WebFeature} from '../shell/feature.tsx';

export const flowFeature: WebFeature = {name: 'flow'};
