import type {Feature} from '../feature.ts';

export const curation: Feature = {};
