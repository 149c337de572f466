import type {Feature} from '../feature.ts';

export const team: Feature = {};
