import type {WebFeature} from '../shell/feature.tsx';

export const apiFeature: WebFeature = {name: 'api'};
