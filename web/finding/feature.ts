import type {WebFeature} from '../shell/feature.tsx';

export const findingFeature: WebFeature = {name: 'finding'};
