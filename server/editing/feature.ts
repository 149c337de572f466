import type {Feature} from '../feature.ts';

export const editing: Feature = {};
