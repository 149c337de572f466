import type {WebFeature} from '../shell/feature.tsx';
import {MembersMenuItem, MembersPage} from './members-page.tsx';

export const membersFeature: WebFeature = {
  name: 'members',
  pages: [{path: '/members', Page: MembersPage}],
  slots: {accountMenu: MembersMenuItem},
};
