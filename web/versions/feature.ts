import type {WebFeature} from '../shell/feature.tsx';

export const versionsFeature: WebFeature = {name: 'versions'};
