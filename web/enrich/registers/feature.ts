import type {WebFeature} from '../../core/shell/feature.tsx';
import {ColumnEvidence, MatchEvidence} from './match-evidence.tsx';
import {RegisterPage} from './register-page.tsx';
import {RegistersCommand, RegistersMenuItem, RegistersPage} from './registers-page.tsx';

export const registersFeature: WebFeature = {
  name: 'registers',
  pages: [
    {path: '/registers', Page: RegistersPage},
    {path: '/registers/:registerId', Page: RegisterPage},
  ],
  evidenceViews: {
    'register-match': MatchEvidence,
    'register-column': ColumnEvidence,
    'register-website': ColumnEvidence,
  },
  slots: {accountMenu: RegistersMenuItem, everywhere: RegistersCommand},
};
