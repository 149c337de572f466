import {enumeration, json, number, string, table} from '@rocicorp/zero';
import {snakeCased} from '../snake-case.ts';
import type {PricedModel, Protocol} from './models.ts';
import type {Answers, Prompt} from './prompt.ts';

export const FLAGS = ['good', 'partial', 'wrong', 'needs-rerun', 'needs-human'] as const;
export type Flag = (typeof FLAGS)[number];

/** What opening a link from a response showed. */
export type LinkCheck = {state: 'checking' | 'live' | 'dead' | 'unsure'; note: string};

const modelSettings = table('modelSettings')
  .from('model_settings')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      protocol: enumeration<Protocol>(),
      /** The first is the default. */
      models: json<PricedModel[]>(),
    }),
  )
  .primaryKey('id');

const promptVersions = table('promptVersions')
  .from('prompt_versions')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      packKey: string(),
      number: number(),
      prompt: json<Prompt>(),
      createdBy: string().optional(),
      createdAt: number(),
    }),
  )
  .primaryKey('id');

const responseReviews = table('responseReviews')
  .from('response_reviews')
  .columns(
    snakeCased({
      /** The item's id. */
      id: string(),
      workspaceId: string(),
      recordId: string(),
      flag: enumeration<Flag>().optional(),
      /** A person's wording, in place of the model's. */
      edits: json<Answers>().optional(),
      /** What accepting it put in cells, by column id. */
      written: json<Record<string, string>>().optional(),
      links: json<Record<string, LinkCheck>>(),
    }),
  )
  .primaryKey('id');

export const promptTables = [modelSettings, promptVersions, responseReviews] as const;

export const promptRelationships = [] as const;
