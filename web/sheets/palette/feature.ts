import type {WebFeature} from '../../core/shell/feature.tsx';
import {PagePaletteButton, Palette, SheetPaletteButton} from './palette.tsx';

export const paletteFeature: WebFeature = {
  name: 'palette',
  slots: {everywhere: Palette, headerEnd: PagePaletteButton, sheetHeaderEnd: SheetPaletteButton},
};
