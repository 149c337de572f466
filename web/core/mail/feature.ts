import type {WebFeature} from '../shell/feature.tsx';
import {MailMenuItem, MailPage} from './mail-page.tsx';

export const mailFeature: WebFeature = {
  name: 'mail',
  pages: [{path: '/mail', Page: MailPage}],
  slots: {accountMenu: MailMenuItem},
};
