import * as v from 'valibot';
import {Id, Text} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {figure} from '../../core/words.ts';
import {MAX_SUMMARY_LENGTH} from './dossier.ts';
import type {Fact} from './facts.ts';
import type {Happening} from './happening.ts';

export const readOrganisation = defineVerb({
  name: 'organisation.get',
  description:
    'Gives an organisation’s facts with their sources, its summary, and its kept stories and changes, newest first.',
  role: 'viewer',
  effect: 'read',
  args: v.object({recordId: Id}),
  returns: returns<{name: string; summary: string; facts: Fact[]; happenings: Happening[]}>(),
});

export const writeSummary = defineVerb({
  name: 'organisation.write_summary',
  description:
    'Saves an organisation’s written summary. `base` is the text that was edited. What a colleague has changed since ' +
    'is kept, and the call is refused if both changed the same words.',
  role: 'editor',
  effect: 'edit',
  args: v.object({
    recordId: Id,
    text: v.pipe(Text, v.maxLength(MAX_SUMMARY_LENGTH, `is longer than ${figure(MAX_SUMMARY_LENGTH)} characters`)),
    base: v.optional(Text, ''),
  }),
  returns: returns<{text: string}>(),
});
