import type {Feature} from '../feature.ts';

export const finding: Feature = {};
