import {PagePaletteButton, SheetPaletteButton} from '../../sheets/palette/palette.tsx';
import type {WebFeature} from '../shell/feature.tsx';
import {Everywhere} from './everywhere.tsx';
import {ThemeItems} from './theme.tsx';

export const commandsFeature: WebFeature = {
  name: 'commands',
  slots: {
    everywhere: Everywhere,
    headerEnd: PagePaletteButton,
    sheetHeaderEnd: SheetPaletteButton,
    accountMenu: ThemeItems,
  },
};
