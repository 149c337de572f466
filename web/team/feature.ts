import type {WebFeature} from '../shell/feature.tsx';

export const teamFeature: WebFeature = {name: 'team'};
