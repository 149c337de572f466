import * as v from 'valibot';
import type {Reversal} from '../../core/history/verbs.ts';
import type {Via} from '../../core/verbs/actor.ts';
import {Id} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import type {Cell} from '../records/cell.ts';

export type CellChange = {
  id: string;
  /** Set when it changed a record that has since been merged into this one. */
  aliasId: string | null;
  summary: string;
  actorId: string | null;
  via: Via;
  rule: string | null;
  at: number;
  before: Cell;
  after: Cell;
};

export const cellHistory = defineVerb({
  name: 'cell.history',
  description: 'Lists the latest changes to a cell, newest first: who made each, when, and where the value came from.',
  role: 'viewer',
  effect: 'read',
  args: v.object({recordId: Id, columnId: Id}),
  returns: returns<{changes: CellChange[]; more: boolean; aliases: {id: string; name: string; cell: Cell}[]}>(),
});

export const listLongWrites = defineVerb({
  name: 'edit.in_progress',
  description: 'Lists the large changes that are still being written to a sheet, or are waiting their turn.',
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id}),
  returns: returns<{id: string; label: string; actorId: string | null; done: number; total: number | null}[]>(),
});

export const stopWrite = defineVerb({
  name: 'edit.stop',
  description: "Stops a large change and takes back what it has written. Only an owner can stop somebody else's.",
  role: 'editor',
  effect: 'edit',
  args: v.object({writeId: Id}),
  returns: returns<Reversal>(),
});
