import {boolean, enumeration, json, number, relationships, string, table} from '@rocicorp/zero';
import {snakeCased} from '../../core/snake-case.ts';
import {items, runs} from '../../enrich/items/tables.ts';
import type {TriageState} from '../../sheets/targets/cell-status.ts';

/** One link or value for one record and pack, across all runs, with the decision that stands on it. */
const findings = table('findings')
  .columns(
    snakeCased({
      /** The id of its first item, so the item verbs take it. */
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      recordId: string(),
      packKey: string(),
      /** Unique for the record and pack: see `findingKey`. */
      key: string(),
      /** The item, run and fire of its latest sighting. */
      itemId: string(),
      runId: string(),
      fireId: string(),
      /** The website that it was taken from, or confirmed for. Null if it owes nothing to the website. */
      website: string().optional(),
      firstSeenAt: number(),
      lastSeenAt: number(),
      state: enumeration<TriageState>(),
      decidedBy: string().optional(),
      decidedAt: number().optional(),
      /** The rule that decided, if no person read it. */
      rule: string().optional(),
      eventId: string().optional(),
      /** What accepting it wrote, and where. */
      columnId: string().optional(),
      value: string().optional(),
      reason: string().optional(),
      note: string().optional(),
      bucket: string().optional(),
      deferredAt: number().optional(),
      /** The cell held the value before any decision did, so withdrawing the decision leaves it there. */
      wasThere: boolean(),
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

export const triageTables = [runs, items, findings, summaries] as const;

export const triageRelationships = [
  relationships(runs, ({many}) => ({
    summaries: many({sourceField: ['id'], destField: ['runId'], destSchema: summaries}),
  })),
  relationships(items, ({one}) => ({
    finding: one({sourceField: ['findingId'], destField: ['id'], destSchema: findings}),
  })),
  relationships(findings, ({one, many}) => ({
    item: one({sourceField: ['itemId'], destField: ['id'], destSchema: items}),
    items: many({sourceField: ['id'], destField: ['findingId'], destSchema: items}),
  })),
] as const;
