import {defineQueries} from '@rocicorp/zero';
import {curationQueries} from './curation/queries.ts';
import {fireQueries} from './fires/queries.ts';
import {sheetQueries} from './sheets/queries.ts';
import {workspaceQueries} from './workspaces/queries.ts';

/** Everything a browser can sync. Each query keeps to the caller's workspace, which the server supplies as `ctx`. */
export const queries = defineQueries({
  workspace: workspaceQueries,
  sheets: sheetQueries,
  fires: fireQueries,
  curation: curationQueries,
});
