import {boolean, enumeration, json, number, relationships, string, table} from '@rocicorp/zero';
import type {JsonObject} from '../../core/json.ts';
import {snakeCased} from '../../core/snake-case.ts';
import type {ChatLocation} from './place.ts';

const chatTurns = table('chatTurns')
  .from('chat_turns')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      userId: string(),
      said: string(),
      place: json<ChatLocation>(),
      status: enumeration<'thinking' | 'done' | 'failed'>(),
      reply: string(),
      modelId: string().optional(),
      /** The skills that were loaded for it. */
      skills: json<string[]>(),
      /** True when the model had seen cells or pages before it replied. */
      readData: boolean(),
      createdAt: number(),
    }),
  )
  .primaryKey('id');

const chatCards = table('chatCards')
  .from('chat_cards')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      turnId: string(),
      position: number(),
      verb: string(),
      args: json<JsonObject>(),
      state: enumeration<'proposed' | 'done' | 'refused' | 'declined'>(),
      /** Why it needs a click, what it did, or why it was refused. Winnow writes this, never the model. */
      note: string(),
      batchId: string().optional(),
    }),
  )
  .primaryKey('id');

export const chatTables = [chatTurns, chatCards] as const;

export const chatRelationships = [
  relationships(chatTurns, ({many}) => ({
    cards: many({sourceField: ['id'], destField: ['turnId'], destSchema: chatCards}),
  })),
] as const;
