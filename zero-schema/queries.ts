import {defineQueries} from '@rocicorp/zero';
import {chatQueries} from './automation/chat/queries.ts';
import {workflowQueries} from './automation/workflow/queries.ts';
import {workspaceQueries} from './core/accounts/queries.ts';
import {batchQueries} from './enrich/batches/queries.ts';
import {connectorQueries} from './enrich/connectors/queries.ts';
import {fireQueries} from './enrich/fires/queries.ts';
import {promptQueries} from './enrich/prompts/queries.ts';
import {entityPulseQueries} from './review/entity-pulse/queries.ts';
import {organisationQueries} from './review/organisation/queries.ts';
import {queueQueries} from './review/queue/queries.ts';
import {triageQueries} from './review/triage/queries.ts';
import {updateQueries} from './review/updates/queries.ts';
import {editingQueries} from './sheets/editing/queries.ts';
import {exportQueries} from './sheets/export/queries.ts';
import {historyQueries} from './sheets/history/queries.ts';
import {sheetQueries} from './sheets/records/queries.ts';
import {teamQueries} from './sheets/team/queries.ts';
import {versionQueries} from './sheets/versions/queries.ts';
import {viewQueries} from './sheets/views/queries.ts';
import {sourceQueries} from './sources/queries.ts';

/** Everything a browser can sync. Each query keeps to the caller's workspace, which the server supplies as `ctx`. */
export const queries = defineQueries({
  workspace: workspaceQueries,
  sheets: sheetQueries,
  fires: fireQueries,
  triage: triageQueries,
  organisation: organisationQueries,
  batches: batchQueries,
  connectors: connectorQueries,
  entityPulse: entityPulseQueries,
  updates: updateQueries,
  queue: queueQueries,
  editing: editingQueries,
  history: historyQueries,
  views: viewQueries,
  team: teamQueries,
  prompts: promptQueries,
  versions: versionQueries,
  sources: sourceQueries,
  chat: chatQueries,
  workflow: workflowQueries,
  exports: exportQueries,
});
