import type {WebFeature} from '../shell/feature.tsx';

export const chatFeature: WebFeature = {name: 'chat'};
