import {CATALOGUE, CONNECTOR_IDS, type ConnectorId} from '../../../zero-schema/catalogue.ts';
import type {ConnectorReport, ConnectorsReport, LastAnswer} from '../../../zero-schema/enrich/connectors/report.ts';
import {setupNeed} from '../../../zero-schema/enrich/fires/readiness.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {thisMonth} from '../requests/ledger.ts';
import {getCredentials, getSetup, serverAddress} from './accounts.ts';

/** Fires count only where they say something about the service: not a bad row, somebody's site or the sample. */
async function lastAnswer(
  sql: Sql,
  workspaceId: string,
  id: ConnectorId,
  inSample: boolean,
): Promise<LastAnswer | null> {
  const {account, baseUrlEnv} = CATALOGUE[id];
  const [last] = await sql<LastAnswer[]>`
    select status, cause, reason, advice, (extract(epoch from finished_at) * 1000)::float8 as at from (
      (select f.status, cause, reason, advice, finished_at from fires f join sheets s on s.id = f.sheet_id
        where ${baseUrlEnv !== null} and f.workspace_id = ${workspaceId} and connector = ${id}
          and finished_at is not null and f.status <> 'cancelled' and not (s.is_sample and ${inSample})
          and coalesce(cause, '') not in ('bad-input', 'bad-query', 'over-budget', 'needs-setup')
        order by finished_at desc limit 1)
      union all
      select status, cause, reason, advice, finished_at from connector_tests
      where workspace_id = ${workspaceId} and connector = ${id}
    ) answers
    where finished_at > coalesce(
      (select configured_at from connector_accounts where workspace_id = ${workspaceId} and account = ${account}),
      '-infinity')
    order by finished_at desc limit 1`;
  return last ?? null;
}

export async function reportConnectors(scope: ServerScope): Promise<ConnectorsReport> {
  const {sql, actor, services} = scope;
  const {workspaceId} = actor;
  const place = {workspaceId, isSample: false};
  const setup = await getSetup(scope, place);
  const ended = sql`workspace_id = ${workspaceId} and finished_at >= date_trunc('month', now(), 'UTC')`;
  const spends = await sql<{connector: string; fires: number; credits: number}[]>`
    select connector, sum(fires)::int as fires, sum(credits)::float8 as credits from (
      select connector, 1 as fires, 0 as credits from fires where ${ended} and status <> 'cancelled'
      union all select connector, 1, 0 from connector_tests where ${ended}
      union all select connector, 0, credits from ledger
        where workspace_id = ${workspaceId} and state <> 'reserved' and ${thisMonth(sql)}
    ) spent group by connector`;

  async function report(id: ConnectorId): Promise<ConnectorReport> {
    const info = CATALOGUE[id];
    const {baseUrl, keySource} = await getCredentials(scope, place, id);
    const {fires = 0, credits = 0} = spends.find(({connector}) => connector === id) ?? {};
    return {
      id,
      need: setupNeed(id, setup) ?? (keySource === 'unusable' ? 'key' : null),
      address: baseUrl,
      usualAddress: serverAddress(services.settings.env, info),
      keySource,
      termsAccepted: setup.accounts.some(row => row.account === info.account && row.termsAcceptedAt !== null),
      last: await lastAnswer(sql, workspaceId, id, setup.provisions.sample.includes(id)),
      fires,
      credits,
    };
  }
  const {contact} = await getCredentials(scope, place, 'site');
  return {contact, connectors: await Promise.all(CONNECTOR_IDS.map(report))};
}
