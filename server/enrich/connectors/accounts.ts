import type {ConnectorInput} from '../../../connectors/connector.ts';
import {SAMPLE_BASE_URLS} from '../../../connectors/sample/base-urls.ts';
import {CATALOGUE, type ConnectorId, type ConnectorInfo} from '../../../zero-schema/catalogue.ts';
import type {Provisions} from '../../../zero-schema/core/accounts/session.ts';
import type {KeySource} from '../../../zero-schema/enrich/connectors/report.ts';
import type {FireInput} from '../../../zero-schema/enrich/fires/tables.ts';
import {type Sheet, zql} from '../../../zero-schema/schema.ts';
import type {Setup} from '../../../zero-schema/sheets/targets/setup.ts';
import type {Work} from '../../core/database/transaction.ts';
import {unseal} from '../../core/secrets.ts';
import type {Services} from '../../core/services.ts';
import type {Environment} from '../../core/settings.ts';
import {modelParams} from '../models/settings.ts';

export function provisionsOf(env: Environment): Provisions {
  const accountsWith = (variable: 'keyEnv' | 'baseUrlEnv'): string[] => [
    ...new Set(Object.values(CATALOGUE).flatMap(info => (env[info[variable] ?? ''] ? [info.account] : []))),
  ];
  return {keys: accountsWith('keyEnv'), addresses: accountsWith('baseUrlEnv'), sample: Object.keys(SAMPLE_BASE_URLS)};
}

type AccountScope = Pick<Sheet, 'workspaceId' | 'isSample'>;

export async function getSetup({tx, services}: Work, {workspaceId, isSample}: AccountScope): Promise<Setup> {
  const accounts = await tx.run(zql.connectorAccounts.where('workspaceId', workspaceId));
  return {provisions: provisionsOf(services.settings.env), accounts, isSample};
}

/** Where a connector's requests go, and the key and contact that go with them. */
export type Access = {
  baseUrl: string;
  key: string | undefined;
  keySource: KeySource;
  contact: string;
  isSampleService: boolean;
  /** Parameters that come from the workspace, not the pack. */
  params?: Record<string, string>;
};

export const originOf = (address: string): string => URL.parse(address)?.origin ?? '';

/** The address that applies until an owner gives another. */
export const serverAddress = (env: Environment, info: ConnectorInfo): string =>
  (env[info.baseUrlEnv ?? ''] || info.defaultBaseUrl || '').replace(/\/+$/, '');

export const keyPurpose = (workspaceId: string, account: string, address: string): string =>
  `connector key ${workspaceId} ${account} ${originOf(address)}`;

/** A stored key goes only to the origin it was given for, and the environment's only to the environment's address. */
export async function getCredentials(
  work: Pick<Work, 'sql' | 'services'>,
  place: AccountScope,
  connector: ConnectorId,
): Promise<Access> {
  const {settings} = work.services;
  const {workspaceId} = place;
  const info = CATALOGUE[connector];
  const [stored] = await work.sql<{baseUrl: string | null; sealed: string | null; contact: string | null}[]>`
    select a.base_url as "baseUrl", k.sealed, c.contact
    from (select ${workspaceId}::text as workspace_id, ${info.account}::text as account) wanted
    left join connector_accounts a using (workspace_id, account)
    left join connector_keys k using (workspace_id, account)
    left join connector_contacts c using (workspace_id)`;
  const bare = {key: undefined, keySource: null, contact: stored?.contact ?? settings.WINNOW_CONTACT};
  const sampleUrl = place.isSample ? SAMPLE_BASE_URLS[connector] : undefined;
  if (sampleUrl) return {...bare, baseUrl: sampleUrl, isSampleService: true};

  const access = {...bare, baseUrl: stored?.baseUrl ?? serverAddress(settings.env, info), isSampleService: false};
  if (stored?.sealed) {
    const key = unseal(settings, stored.sealed, keyPurpose(workspaceId, info.account, access.baseUrl));
    return {...access, key, keySource: key ? 'stored' : 'unusable'};
  }
  const key = stored?.baseUrl ? undefined : settings.env[info.keyEnv ?? ''];
  return key ? {...access, key, keySource: 'environment'} : access;
}

export async function getAccess(work: Work, place: AccountScope, connector: ConnectorId): Promise<Access> {
  const access = await getCredentials(work, place, connector);
  return connector === 'model' ? {...access, params: await modelParams(work, place.workspaceId)} : access;
}

/** Who a site's keeper can write to about this workspace's requests. */
export async function getContact({sql, settings}: Services, workspaceId: string): Promise<string> {
  const [own] = await sql<
    {contact: string}[]
  >`select contact from connector_contacts where workspace_id = ${workspaceId}`;
  return own?.contact ?? settings.WINNOW_CONTACT;
}

export const connectorInput = (input: FireInput, access: Access): ConnectorInput => ({
  ...input,
  params: {...input.params, ...access.params},
  baseUrl: access.baseUrl,
  hasKey: access.key !== undefined,
  contact: access.contact,
  now: new Date(),
});
