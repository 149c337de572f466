import * as v from 'valibot';
import {Id, Seen} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {MOST_IN_HAND} from '../queue/offer.ts';
import {SAMPLE_SIZE} from './sample.ts';

const Unchecked = {sheetId: Id, columnId: v.optional(Id)};

export const sampleByRule = defineVerb({
  name: 'rule.sample',
  description:
    'Draws a random sample of the values that a rule accepted and nobody has checked, in a sheet or one column, and ' +
    'counts them all. `item.accept` marks one as checked, and `item.discard` takes it out.',
  role: 'viewer',
  effect: 'read',
  args: v.object({
    ...Unchecked,
    count: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MOST_IN_HAND)), SAMPLE_SIZE),
  }),
  returns: returns<{itemIds: string[]; total: number; seen: string}>(),
});

export const takeBackByRule = defineVerb({
  name: 'rule.take_back',
  description:
    'Takes the values that a rule accepted and nobody has checked out of their cells, in a sheet or one column. ' +
    'They become suggestions again. With the `seen` of `rule.sample`, it refuses if they have changed since.',
  role: 'editor',
  effect: 'edit',
  args: v.object({...Unchecked, seen: Seen}),
  returns: returns<{values: number}>(),
});
