import * as v from 'valibot';
import {Id, Name, Percent, Seen} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {PackKey, PackKeys} from '../../sheets/targets/pack.ts';
import type {BatchPlan} from '../batches/verbs.ts';
import type {FillOffers, Trial} from './offer.ts';

const Choices = v.pipe(
  v.array(
    v.object({
      packKey: PackKey,
      /** Null is a new column. Left out, it is the one that the pack fills already, or the one proposed. */
      columnId: v.optional(v.nullable(Id)),
    }),
  ),
  v.minLength(1, 'choose at least one column to fill'),
  v.maxLength(60),
);

/** With it, questions go to a language model, which may cost credits. Otherwise a fill is free. */
const AsksModel = v.optional(v.boolean(), false);

export const listOffers = defineVerb({
  name: 'fill.offers',
  description:
    'Lists what can be filled on a sheet, each with the column that it would go into, and the saved bundles.',
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id}),
  returns: returns<FillOffers>(),
});

export const tryFill = defineVerb({
  name: 'fill.try',
  description:
    'Gives packs their columns, and fires them on eight varied rows. A trial that finds something unlocks the rest.',
  role: 'editor',
  effect: 'run',
  args: v.object({sheetId: Id, choices: Choices, asksModel: AsksModel}),
  returns: returns<{batchId: string; rows: number}>(),
});

export const readTrial = defineVerb({
  name: 'fill.get_trial',
  description: 'Gives what a trial has found so far, for each of its packs.',
  role: 'viewer',
  effect: 'read',
  args: v.object({batchId: Id}),
  returns: returns<Trial>(),
});

const Rest = {sheetId: Id, packKeys: PackKeys, asksModel: AsksModel};

export const planFill = defineVerb({
  name: 'fill.plan',
  description: 'Shows what filling the rest of a sheet would do: rows, skips, the most it can cost, and time.',
  role: 'viewer',
  effect: 'read',
  args: v.object(Rest),
  returns: returns<BatchPlan>(),
});

export const startFill = defineVerb({
  name: 'fill.start',
  description:
    'Fires packs on every row that needs them, then accepts suggestions at or above `acceptAbove`, if given. ' +
    'Asking a model needs the `seen` of its plan.',
  role: 'editor',
  effect: 'run',
  args: v.object({...Rest, acceptAbove: v.optional(Percent), seen: Seen}),
  returns: returns<{batchId: string; rows: number}>(),
});

export const saveBundle = defineVerb({
  name: 'fill.save_bundle',
  description:
    'Saves a choice of packs under a name, for any sheet and for `winnow enrich --pack`. One of that name is replaced.',
  role: 'editor',
  effect: 'change',
  args: v.object({name: Name, packKeys: PackKeys}),
  returns: returns<{key: string}>(),
});

export const deleteBundle = defineVerb({
  name: 'fill.delete_bundle',
  description: 'Deletes a saved choice of packs. The packs and their columns stay.',
  role: 'editor',
  effect: 'change',
  args: v.object({bundleKey: PackKey}),
});
