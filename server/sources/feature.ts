import type {Feature} from '../feature.ts';

export const sources: Feature = {};
