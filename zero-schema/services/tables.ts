import {enumeration, number, string, table} from '@rocicorp/zero';
import type {ConnectorId} from '../fires/catalogue.ts';
import type {FireStatus} from '../fires/pulse-state.ts';
import type {FailureCause} from '../fires/receipt.ts';
import {snakeCased} from '../snake-case.ts';

const connectorTests = table('connectorTests')
  .from('connector_tests')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      connector: enumeration<ConnectorId>(),
      status: enumeration<FireStatus>(),
      cause: enumeration<FailureCause>().optional(),
      reason: string().optional(),
      advice: string().optional(),
      credits: number(),
      createdAt: number(),
      finishedAt: number().optional(),
    }),
  )
  .primaryKey('id');

export const serviceTables = [connectorTests] as const;
