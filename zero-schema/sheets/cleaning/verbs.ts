import * as v from 'valibot';
import {Id, Seen} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {FilterSchema} from '../filters/filter.ts';
import {type CleaningPreview, CleaningSchema, LIKENESSES, type NearGroup} from './cleaning.ts';

const Rows = {sheetId: Id, filter: v.optional(FilterSchema, [])};

export const previewCleaning = defineVerb({
  name: 'clean.preview',
  description: 'Shows the cells that `clean.apply` would change, before and after.',
  role: 'editor',
  effect: 'read',
  args: v.object({...Rows, cleaning: CleaningSchema}),
  returns: returns<CleaningPreview>(),
});

export const applyCleaning = defineVerb({
  name: 'clean.apply',
  description:
    'Replaces text, trims it or changes its case, splits or joins columns, or makes several values one, in the rows that pass a filter. One undo takes it back.',
  role: 'editor',
  effect: 'edit',
  args: v.object({...Rows, cleaning: CleaningSchema, seen: Seen}),
  returns: returns<{rows: number; cells: number; finished: boolean}>(),
});

export const findNearValues = defineVerb({
  name: 'clean.near_values',
  description: 'Groups the values of a column that are nearly equal, the groups with most rows first.',
  role: 'editor',
  effect: 'read',
  args: v.object({...Rows, columnId: Id, likeness: v.optional(v.picklist(LIKENESSES), 'words')}),
  returns: returns<{groups: NearGroup[]; total: number}>(),
});
