import type {WebFeature} from '../shell/feature.tsx';

export const sourcesFeature: WebFeature = {name: 'sources'};
