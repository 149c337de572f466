import {enumeration, number, string, table} from '@rocicorp/zero';
import type {ConnectorId} from '../../catalogue.ts';
import {snakeCased} from '../../core/snake-case.ts';
import type {FireStatus} from '../../sheets/targets/cell-status.ts';
import type {FailureCause} from '../../sheets/targets/outcome.ts';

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

export const connectorTables = [connectorTests] as const;
