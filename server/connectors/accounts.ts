import {SAMPLE_BASE_URLS} from '../../connectors/sample/base-urls.ts';
import {CATALOGUE, type ConnectorId} from '../../zero-schema/fires/catalogue.ts';
import type {Provisions, Setup} from '../../zero-schema/fires/readiness.ts';
import {type Sheet, zql} from '../../zero-schema/schema.ts';
import type {Work} from '../database/transaction.ts';
import type {Environment} from '../settings.ts';

export function provisionsOf(env: Environment): Provisions {
  const accountsWith = (variable: 'keyEnv' | 'baseUrlEnv'): string[] => [
    ...new Set(Object.values(CATALOGUE).flatMap(info => (env[info[variable] ?? ''] ? [info.account] : []))),
  ];
  return {keys: accountsWith('keyEnv'), addresses: accountsWith('baseUrlEnv'), sample: Object.keys(SAMPLE_BASE_URLS)};
}

type Place = Pick<Sheet, 'workspaceId' | 'isSample'>;

export async function getSetup({tx, services}: Work, {workspaceId, isSample}: Place): Promise<Setup> {
  const accounts = await tx.run(zql.connectorAccounts.where('workspaceId', workspaceId));
  return {provisions: provisionsOf(services.settings.env), accounts, isSample};
}

/** Where a connector's requests go, and the key that goes with them. */
export type Access = {baseUrl: string; key: string | undefined; isSampleService: boolean};

export async function getAccess(work: Work, place: Place, connector: ConnectorId): Promise<Access> {
  const sampleUrl = place.isSample ? SAMPLE_BASE_URLS[connector] : undefined;
  if (sampleUrl) return {baseUrl: sampleUrl, key: undefined, isSampleService: true};
  const {env} = work.services.settings;
  const info = CATALOGUE[connector];
  const baseUrl = env[info.baseUrlEnv ?? ''] || info.defaultBaseUrl || '';
  return {baseUrl: baseUrl.replace(/\/+$/, ''), key: env[info.keyEnv ?? ''] || undefined, isSampleService: false};
}
