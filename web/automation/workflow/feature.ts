import type {WebFeature} from '../../core/shell/feature.tsx';
import {WorkflowPage} from './workflow-page.tsx';

export const workflowFeature: WebFeature = {
  name: 'workflow',
  sheetPages: [{path: 'workflow', Page: WorkflowPage}],
  sheetTabs: [{path: 'workflow', label: 'Workflow', order: 40}],
};
