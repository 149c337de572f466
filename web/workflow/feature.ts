import type {WebFeature} from '../shell/feature.tsx';

export const workflowFeature: WebFeature = {name: 'workflow'};
