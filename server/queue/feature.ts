import type {Feature} from '../feature.ts';

export const queue: Feature = {};
