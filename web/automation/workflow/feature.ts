import type {WebFeature} from '../../core/shell/feature.tsx';
import {WorkflowButton} from './workflow-button.tsx';
import {WorkflowPage} from './workflow-page.tsx';

export const workflowFeature: WebFeature = {
  name: 'workflow',
  sheetPages: [{path: 'workflow', Page: WorkflowPage}],
  slots: {sheetHeaderEnd: WorkflowButton},
};
