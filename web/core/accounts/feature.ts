import type {WebFeature} from '../shell/feature.tsx';
import {MembersMenuItem, MembersPage} from './members-page.tsx';
import {ResetPage} from './reset-page.tsx';

export const accountsFeature: WebFeature = {
  name: 'members',
  openPages: [{path: '/reset', Page: ResetPage}],
  pages: [{path: '/members', Page: MembersPage}],
  slots: {accountMenu: MembersMenuItem},
};
