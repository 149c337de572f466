import {enumeration, json, number, relationships, string, table} from '@rocicorp/zero';
import type {JsonObject} from '../../core/json.ts';
import {snakeCased} from '../../core/snake-case.ts';
import type {CellChanges} from '../../sheets/records/cell-changes.ts';
import type {ChatLocation} from './place.ts';

/** What a card says that its verb does. */
export type CardShown = {
  title: string;
  cost?: string;
  changes?: CellChanges;
  /** The rows of those changes, so that erasing one finds the card. */
  recordIds?: string[];
  /** More cells change in the background. */
  goesOn?: boolean;
  /** Stands for these changes and this cost. */
  mark?: string;
};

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
      status: enumeration<'thinking' | 'done' | 'failed' | 'cancelled'>(),
      reply: string(),
      modelId: string().optional(),
      /** The skills that were loaded for it. */
      skills: json<string[]>(),
      /** What asking the model cost. */
      credits: number(),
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
      shown: json<CardShown>().optional(),
      /** A warning, what a read gave, or why it was refused. Winnow writes this, never the model. */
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
