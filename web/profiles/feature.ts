import type {WebFeature} from '../shell/feature.tsx';

export const profilesFeature: WebFeature = {name: 'profiles'};
