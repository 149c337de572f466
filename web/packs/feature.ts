import type {WebFeature} from '../shell/feature.tsx';

export const packsFeature: WebFeature = {name: 'packs'};
