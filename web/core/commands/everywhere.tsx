import type {ReactNode} from 'react';
import {Keys} from './key-sheet.tsx';
import {Theme} from './theme.tsx';

export const Everywhere = (): ReactNode => (
  <>
    <Keys />
    <Theme />
  </>
);
