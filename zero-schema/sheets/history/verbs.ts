import * as v from 'valibot';
import type {Via} from '../../core/verbs/actor.ts';
import {Id} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import type {Cell} from '../records/cell.ts';

export type CellChange = {
  id: string;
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
  returns: returns<{changes: CellChange[]; more: boolean}>(),
});
