import {boolean, enumeration, json, number, relationships, string, table} from '@rocicorp/zero';
import type {ConnectorId} from '../../catalogue.ts';
import type {JsonObject} from '../../core/json.ts';
import {snakeCased} from '../../core/snake-case.ts';
import type {FieldKey} from '../../sheets/fields/fields.ts';
import {records} from '../../sheets/records/tables.ts';
import type {FireStatus, PackStates} from '../../sheets/targets/cell-status.ts';
import type {FailureCause} from '../../sheets/targets/outcome.ts';
import type {Pack} from '../../sheets/targets/pack.ts';
import type {Exchange} from './receipt.ts';

/** What a fire was asked, fixed when it is queued so that it sends what the preview showed. */
export type FireInput = {
  name: string;
  website: string | null;
  want: FieldKey;
  country?: string;
  params: Record<string, string>;
};

const packs = table('packs')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      key: string(),
      definition: json<Pack>(),
      archivedAt: number().optional(),
    }),
  )
  .primaryKey('id');

const connectorAccounts = table('connectorAccounts')
  .from('connector_accounts')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      account: string(),
      baseUrl: string().optional(),
      hasKey: boolean(),
      termsAcceptedAt: number().optional(),
    }),
  )
  .primaryKey('id');

export const fires = table('fires')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      recordId: string(),
      packKey: string(),
      runId: string(),
      stepId: string(),
      connector: enumeration<ConnectorId>(),
      batchId: string().optional(),
      input: json<FireInput>(),
      status: enumeration<FireStatus>(),
      reason: string().optional(),
      cause: enumeration<FailureCause>().optional(),
      advice: string().optional(),
      httpStatus: number().optional(),
      itemCount: number(),
      credits: number(),
      attempts: number(),
      requestedBy: string().optional(),
      createdAt: number(),
      startedAt: number().optional(),
      retryAt: number().optional(),
      finishedAt: number().optional(),
    }),
  )
  .primaryKey('id');

const receipts = table('receipts')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      exchanges: json<Exchange[]>(),
      notes: json<string[]>(),
      facts: json<JsonObject>(),
      ms: number(),
    }),
  )
  .primaryKey('id');

const pulseStates = table('pulseStates')
  .from('pulse_states')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      recordId: string(),
      bundleKey: string(),
      packs: json<PackStates>(),
    }),
  )
  .primaryKey('id');

export const fireTables = [packs, connectorAccounts, fires, receipts, pulseStates] as const;

export const fireRelationships = [
  relationships(records, ({many}) => ({
    states: many({sourceField: ['id'], destField: ['recordId'], destSchema: pulseStates}),
  })),
  relationships(fires, ({one}) => ({receipt: one({sourceField: ['id'], destField: ['id'], destSchema: receipts})})),
] as const;
