import {enumeration, json, number, string, table} from '@rocicorp/zero';
import type {ConnectorId} from '../../catalogue.ts';
import type {JsonObject} from '../../core/json.ts';
import {snakeCased} from '../../core/snake-case.ts';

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
      /** When it was finalized, or a newer run began. Nothing is fired into it from then on. */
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
      /** The run and the fire that found it first. Later ones that find it unchanged only sight it. */
      runId: string(),
      fireId: string(),
      stepId: string(),
      connector: enumeration<ConnectorId>(),
      /** The link that was found or, for a value, the page that says so. */
      url: string(),
      /** Null for a link. */
      value: string().optional(),
      quote: string().optional(),
      /** The page as it was when the item was read from it. */
      snapshotId: string().optional(),
      /** As it was when the item was stored. The finding has the key that counts. */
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
      /** The item that this one repeats at another address. They share a finding. */
      copyOf: string().optional(),
      findingId: string(),
      details: json<JsonObject>(),
      createdAt: number(),
    }),
  )
  .primaryKey('id');
