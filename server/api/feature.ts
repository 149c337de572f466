import type {Feature} from '../feature.ts';

export const api: Feature = {};
