import type {Feature} from '../feature.ts';

export const connectors: Feature = {};
