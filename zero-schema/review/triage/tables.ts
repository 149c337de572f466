import {boolean, enumeration, json, number, relationships, string, table} from '@rocicorp/zero';
import type {ConnectorId} from '../../catalogue.ts';
import type {JsonObject} from '../../core/json.ts';
import {snakeCased} from '../../core/snake-case.ts';
import type {TriageState} from '../../sheets/targets/cell-status.ts';

/** The decision that an earlier run of the same record made on the same page. */
export type SeenBefore = {
  itemId: string;
  runNumber: number;
  state: Exclude<TriageState, 'pending'>;
  by: string | null;
  at: number | null;
  columnId: string | null;
  value: string | null;
  bucket: string | null;
  reason: string | null;
};

export const runs = table('runs')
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
      /** When it was finalized, or a newer run began. From then on its decisions are locked. */
      closedAt: number().optional(),
      /** A brief that was given for this run alone. */
      brief: string().optional(),
    }),
  )
  .primaryKey('id');

export const items = table('items')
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
      /** Null when there was no brief. */
      relevance: number().optional(),
      relevanceReasons: json<string[]>(),
      contentType: string().optional(),
      /** The item whose decision stands for this one too. A copy has no triage of its own. */
      copyOf: string().optional(),
      seenBefore: json<SeenBefore>().optional(),
      details: json<JsonObject>(),
      createdAt: number(),
    }),
  )
  .primaryKey('id');

export const triage = table('triage')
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
      bucket: string().optional(),
      deferredAt: number().optional(),
      /** False once its run has closed. */
      isOpen: boolean(),
      /** An earlier run decided this item, so it is folded out of Pending. */
      seen: boolean(),
      /** The cell held the value before any decision did, so withdrawing the decision leaves it there. */
      wasThere: boolean(),
      /** Somebody took the value out of its cell after the run had closed. */
      released: boolean(),
    }),
  )
  .primaryKey('id');

const summaries = table('summaries')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      runId: string(),
      /** Of everything found, or of what was kept. */
      layer: enumeration<'raw' | 'curated'>(),
      text: string(),
      themes: json<string[]>(),
      brief: string().optional(),
      itemCount: number(),
      /** Null for an extractive summary. */
      modelId: string().optional(),
      /** Why the model did not write it. */
      problem: string().optional(),
      createdAt: number(),
    }),
  )
  .primaryKey('id');

export const triageTables = [runs, items, triage, summaries] as const;

export const triageRelationships = [
  relationships(runs, ({many}) => ({
    summaries: many({sourceField: ['id'], destField: ['runId'], destSchema: summaries}),
  })),
  relationships(items, ({one, many}) => ({
    triage: one({sourceField: ['id'], destField: ['id'], destSchema: triage}),
    copies: many({sourceField: ['id'], destField: ['copyOf'], destSchema: items}),
  })),
  relationships(triage, ({one}) => ({item: one({sourceField: ['id'], destField: ['id'], destSchema: items})})),
] as const;
