import type {WebFeature} from '../shell/feature.tsx';

export const batchesFeature: WebFeature = {name: 'batches'};
