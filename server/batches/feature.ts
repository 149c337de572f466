import type {Feature} from '../feature.ts';

export const batches: Feature = {};
