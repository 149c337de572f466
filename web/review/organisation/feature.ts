import type {WebFeature} from '../../core/shell/feature.tsx';
import {OrganisationPage} from './organisation-page.tsx';
import {OrganisationPane} from './organisation-pane.tsx';
import {OrganisationCommands, OrganisationMenuItem, OrganisationPanel} from './organisation-panel.tsx';

export const organisationFeature: WebFeature = {
  name: 'organisation',
  sheetPages: [{path: 'organisation', Page: OrganisationPage}],
  slots: {
    sheetUpdatesSide: OrganisationPane,
    sheetPanel: OrganisationPanel,
    sheetRowMenu: OrganisationMenuItem,
    sheetOverlay: OrganisationCommands,
  },
};
