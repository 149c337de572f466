import {Store} from '../../core/widgets/store.ts';
import type {OpenSheet} from '../records/open-sheet.ts';

export const paletteOpen = new Store(false);

/** The sheet on screen, whose records the palette searches. */
export const paletteSheet = new Store<OpenSheet | null>(null);

export type PaletteFallback = {label(text: string): string; run(text: string): unknown};

/** What to offer for free text, after whatever matches it. */
export const paletteFallback = new Store<PaletteFallback | null>(null);
