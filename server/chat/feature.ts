import type {Feature} from '../feature.ts';

export const chat: Feature = {};
