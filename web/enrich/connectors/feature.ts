import type {WebFeature} from '../../core/shell/feature.tsx';
import {ConnectorsCommand, ConnectorsMenuItem, ConnectorsPage} from './connectors-page.tsx';
import {SpendingPage} from './spending-page.tsx';

export const connectorsFeature: WebFeature = {
  name: 'connectors',
  pages: [
    {path: '/connectors', Page: ConnectorsPage},
    {path: '/spending', Page: SpendingPage},
  ],
  slots: {accountMenu: ConnectorsMenuItem, everywhere: ConnectorsCommand},
};
