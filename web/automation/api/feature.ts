import type {WebFeature} from '../../core/shell/feature.tsx';
import {TokensMenuItem, TokensPage} from './tokens-page.tsx';

export const apiFeature: WebFeature = {
  name: 'api',
  pages: [{path: '/tokens', Page: TokensPage}],
  slots: {accountMenu: TokensMenuItem},
};
