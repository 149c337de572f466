import type {ReactNode} from 'react';
import {Keys} from './key-sheet.tsx';
import {Palette} from './palette.tsx';
import {Theme} from './theme.tsx';

export const Everywhere = (): ReactNode => (
  <>
    <Keys />
    <Palette />
    <Theme />
  </>
);
