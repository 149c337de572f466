import type {WebFeature} from '../shell/feature.tsx';

export const promptsFeature: WebFeature = {name: 'prompts'};
