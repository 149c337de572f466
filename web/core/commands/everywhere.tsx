import type {ReactNode} from 'react';
import {Palette} from '../../sheets/palette/palette.tsx';
import {Keys} from './key-sheet.tsx';
import {Theme} from './theme.tsx';

export const Everywhere = (): ReactNode => (
  <>
    <Keys />
    <Palette />
    <Theme />
  </>
);
