import {enumeration, json, number, relationships, string, table} from '@rocicorp/zero';
import {snakeCased} from '../../core/snake-case.ts';
import {fires} from '../fires/tables.ts';
import {items} from '../items/tables.ts';
import type {PricedModel, Protocol, Usage} from './models.ts';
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

const responses = table('responses')
  .columns(
    snakeCased({
      /** The fire's id. */
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      recordId: string(),
      packKey: string(),
      batchId: string(),
      /** Absent when the fire brought no answer. */
      itemId: string().optional(),
      /** The record's, so that responses can be paged in the sheet's order. */
      position: number(),
      createdAt: number(),
      usage: json<Usage>().optional(),
      flag: enumeration<Flag>().optional(),
      /** A person's wording, in place of the model's. */
      edits: json<Answers>().optional(),
      links: json<Record<string, LinkCheck>>(),
    }),
  )
  .primaryKey('id');

export const promptTables = [modelSettings, promptVersions, responses] as const;

export const promptRelationships = [
  relationships(responses, ({one}) => ({
    fire: one({sourceField: ['id'], destField: ['id'], destSchema: fires}),
    item: one({sourceField: ['itemId'], destField: ['id'], destSchema: items}),
  })),
] as const;
