import {enumeration, json, number, relationships, string, table} from '@rocicorp/zero';
import type {ConnectorId} from '../fires/catalogue.ts';
import type {TriageState} from '../fires/pulse-state.ts';
import type {JsonObject} from '../json.ts';
import {snakeCased} from '../snake-case.ts';

const runs = table('runs')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      recordId: string(),
      packKey: string(),
      number: number(),
      website: string().optional(),
      createdAt: number(),
      finalizedAt: number().optional(),
      finalizedBy: string().optional(),
    }),
  )
  .primaryKey('id');

const items = table('items')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      recordId: string(),
      packKey: string(),
      runId: string(),
      fireId: string(),
      stepId: string(),
      connector: enumeration<ConnectorId>(),
      url: string(),
      urlKey: string(),
      title: string(),
      excerpt: string(),
      publisher: string().optional(),
      publishedAt: number().optional(),
      confidence: number(),
      reasons: json<string[]>(),
      details: json<JsonObject>(),
      createdAt: number(),
    }),
  )
  .primaryKey('id');

const triage = table('triage')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      recordId: string(),
      packKey: string(),
      runId: string(),
      state: enumeration<TriageState>(),
      decidedBy: string().optional(),
      decidedAt: number().optional(),
      eventId: string().optional(),
      columnId: string().optional(),
      value: string().optional(),
      reason: string().optional(),
      note: string().optional(),
    }),
  )
  .primaryKey('id');

export const curationTables = [runs, items, triage] as const;

export const curationRelationships = [
  relationships(items, ({one}) => ({triage: one({sourceField: ['id'], destField: ['id'], destSchema: triage})})),
  relationships(triage, ({one}) => ({item: one({sourceField: ['id'], destField: ['id'], destSchema: items})})),
] as const;
