import type {WebFeature} from '../../core/shell/feature.tsx';
import {ConnectorsCommand, ConnectorsMenuItem, ConnectorsPage} from './connectors-page.tsx';

export const connectorsFeature: WebFeature = {
  name: 'connectors',
  pages: [{path: '/connectors', Page: ConnectorsPage}],
  slots: {accountMenu: ConnectorsMenuItem, everywhere: ConnectorsCommand},
};
