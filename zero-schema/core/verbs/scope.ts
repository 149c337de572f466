import type {Transaction} from '@rocicorp/zero';
import type {Schema, TableName} from '../../schema.ts';
import type {JsonObject} from '../json.ts';
import type {Actor} from './actor.ts';
import {NotSynced, Refusal} from './refusal.ts';

export type Reader = {tx: Transaction<Schema, unknown>; actor: Pick<Actor, 'workspaceId'>};

/** One reversible write: a cell, or some fields of a row. Undo and cell history read these. */
export type Change = {
  target: 'cell' | TableName;
  rowId: string;
  recordId: string | null;
  columnId: string | null;
  before: JsonObject;
  after: JsonObject;
};

/** What a verb has done so far. The server stores it as the verb's event. */
export type Journal = {
  sheetId: string | null;
  /** Past tense and without the actor, such as "accepted a news page for Acme". */
  summary: string | null;
  changes: Change[];
  /** A job will add more changes to the event. */
  continues?: true;
  /** Record ids by pack key, whose pulse states must be derived again. */
  touched: Map<string, Set<string>>;
};

/** What a verb works with, alike in the browser and on the server. */
export type Scope = {
  tx: Transaction<Schema, unknown>;
  actor: Actor;
  eventId: string;
  now: number;
  journal: Journal;
  /** The same sequence wherever and however often this call runs, so a prediction and the truth share ids. */
  newId(): string;
  /** Waits for other writers of these rows. Lock records before reading what will be merged or decided. */
  lock(table: TableName, ids: readonly string[]): Promise<void>;
};

export function createScope(base: Pick<Scope, 'tx' | 'actor' | 'eventId' | 'now' | 'lock'>): Scope {
  let made = 0;
  return {
    ...base,
    journal: {sheetId: null, summary: null, changes: [], touched: new Map()},
    newId: () => `${base.eventId}.${(made++).toString(36)}`,
  };
}

export function touchPack({journal}: Pick<Scope, 'journal'>, recordId: string, packKey: string): void {
  journal.touched.set(packKey, (journal.touched.get(packKey) ?? new Set()).add(recordId));
}

/** One answer for a row that is missing and one that is another workspace's. */
export function absent({tx}: Pick<Reader, 'tx'>, what: string): never {
  throw tx.location === 'client' ? new NotSynced(what) : new Refusal('not-found', `There is no such ${what}.`);
}
