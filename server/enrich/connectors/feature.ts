import {
  configureConnector,
  listConnectors,
  setContact,
  testConnector,
} from '../../../zero-schema/enrich/connectors/verbs.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {sweepSnapshots} from '../pages/snapshots.ts';
import {sweepRequests} from '../requests/ledger.ts';
import {provisionsOf} from './accounts.ts';
import {configure} from './configure.ts';
import {fireHooks} from './fire-hooks.ts';
import {queueProbe, runProbe} from './probe.ts';
import {reportConnectors} from './report.ts';

export const connectors: Feature = {
  provisions: provisionsOf,
  fireHooks,
  tasks: [runProbe, sweepSnapshots, sweepRequests],
  handlers: [
    implement(configureConnector, configure),
    implement(listConnectors, reportConnectors),
    implement(testConnector, async (scope, {connector}) => ({testId: await queueProbe(scope, connector)})),
    implement(setContact, async ({sql, actor: {workspaceId}, journal}, {contact}) => {
      journal.summary = contact ? `set the contact in requests to ${contact}` : 'cleared the contact in requests';
      if (!contact) await sql`delete from connector_contacts where workspace_id = ${workspaceId}`;
      else {
        await sql`
          insert into connector_contacts (workspace_id, contact) values (${workspaceId}, ${contact})
          on conflict (workspace_id) do update set contact = excluded.contact`;
      }
    }),
  ],
};
