import type {WebFeature} from '../shell/feature.tsx';
import {Everywhere} from './everywhere.tsx';
import {ThemeItems} from './theme.tsx';

export const commandsFeature: WebFeature = {
  name: 'commands',
  slots: {
    everywhere: Everywhere,
    accountMenu: ThemeItems,
  },
};
