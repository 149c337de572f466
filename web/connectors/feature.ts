import type {WebFeature} from '../shell/feature.tsx';

export const connectorsFeature: WebFeature = {name: 'connectors'};
