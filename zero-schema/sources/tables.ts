import {boolean, enumeration, json, number, string, table} from '@rocicorp/zero';
import {snakeCased} from '../core/snake-case.ts';
import type {
  Discovery,
  DraftProblem,
  Fetched,
  Override,
  ReaderName,
  Ruling,
  SearchResult,
  SourceDecision,
} from './model.ts';

const sourcePools = table('sourcePools')
  .from('source_pools')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      /** The sections that the deliverable will have, whether or not a source serves them yet. */
      sections: json<string[]>(),
      reader: enumeration<ReaderName>(),
      howBuilt: string(),
      gaps: string(),
      awaitsSort: boolean(),
      /** The text that people are checking, and how many times it has been saved. */
      draft: string().optional(),
      draftRevision: number().optional(),
    }),
  )
  .primaryKey('id');

const sources = table('sources')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      /** A UUID that survives export and import. */
      lineage: string(),
      /** "perplexity", "ai-take", "analyst-added", "pulse" or the provider that found it. */
      origin: string(),
      ways: json<Discovery[]>(),
      /** Set when the address arrived already rejected. */
      flag: string().optional(),
      ruling: json<Ruling>().optional(),
      override: json<Override>().optional(),
      decision: json<SourceDecision>().optional(),
      /** Sort keys by section. People see places counted from 1. */
      ranks: json<Record<string, number>>(),
      /** Markdown that holds the extracts, as directives. */
      body: string(),
      fetched: json<Fetched>().optional(),
      checking: boolean(),
      fetching: boolean(),
    }),
  )
  .primaryKey('id');

const sourceSearches = table('sourceSearches')
  .from('source_searches')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      kind: enumeration<'search' | 'import'>(),
      /** The source from which it was launched. */
      fromId: string().optional(),
      query: string(),
      provider: string(),
      engines: json<string[]>(),
      instance: string().optional(),
      fireId: string().optional(),
      /** One sentence. Null while the search is out. */
      outcome: string().optional(),
      candidates: json<SearchResult[]>(),
      picks: json<string[]>(),
      warnings: json<string[]>(),
      /** An AI's prose. Postgres refuses to change it. */
      exhibit: string().optional(),
      notes: string(),
      status: enumeration<'open' | 'exhausted'>(),
      createdAt: number(),
    }),
  )
  .primaryKey('id');

const sourceDrafts = table('sourceDrafts')
  .from('source_drafts')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      section: string(),
      status: enumeration<'writing' | 'written' | 'failed'>(),
      /** The draft, or why there is none. */
      text: string(),
      findings: json<DraftProblem[]>(),
      createdAt: number(),
    }),
  )
  .primaryKey('id');

export const sourceTables = [sourcePools, sources, sourceSearches, sourceDrafts] as const;
