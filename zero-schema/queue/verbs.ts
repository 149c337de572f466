import * as v from 'valibot';
import {Id} from '../verbs/args.ts';
import {defineVerb, returns} from '../verbs/verb.ts';
import type {PastDecision} from './decisions.ts';

export const itemDecisions = defineVerb({
  name: 'item.decisions',
  description: 'Lists every decision made on an item, oldest first, with who made it.',
  role: 'viewer',
  effect: 'read',
  args: v.object({itemId: Id}),
  returns: returns<PastDecision[]>(),
});
