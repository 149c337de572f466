import {defineQueries} from '@rocicorp/zero';
import {batchQueries} from './batches/queries.ts';
import {chatQueries} from './chat/queries.ts';
import {curationQueries} from './curation/queries.ts';
import {editingQueries} from './editing/queries.ts';
import {exportQueries} from './exports/queries.ts';
import {findingQueries} from './finding/queries.ts';
import {fireQueries} from './fires/queries.ts';
import {promptQueries} from './prompts/queries.ts';
import {pulseQueries} from './pulse/queries.ts';
import {queueQueries} from './queue/queries.ts';
import {serviceQueries} from './services/queries.ts';
import {sheetQueries} from './sheets/queries.ts';
import {sourceQueries} from './sources/queries.ts';
import {teamQueries} from './team/queries.ts';
import {versionQueries} from './versions/queries.ts';
import {workflowQueries} from './workflow/queries.ts';
import {workspaceQueries} from './workspaces/queries.ts';

/** Everything a browser can sync. Each query keeps to the caller's workspace, which the server supplies as `ctx`. */
export const queries = defineQueries({
  workspace: workspaceQueries,
  sheets: sheetQueries,
  fires: fireQueries,
  curation: curationQueries,
  batches: batchQueries,
  services: serviceQueries,
  pulse: pulseQueries,
  queue: queueQueries,
  editing: editingQueries,
  finding: findingQueries,
  team: teamQueries,
  prompts: promptQueries,
  versions: versionQueries,
  sources: sourceQueries,
  chat: chatQueries,
  workflow: workflowQueries,
  exports: exportQueries,
});
