import type {Pack} from '../packs/pack.ts';

export const PULSE_PACKS: readonly Pack[] = [];
