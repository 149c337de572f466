import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {PackKey} from '../../sheets/targets/pack.ts';
import {PromptSchema} from './prompt.ts';

export * from './model-verbs.ts';

export const savePrompt = defineVerb({
  name: 'prompt.save',
  description:
    'Saves a prompt as a pack: a new one, or the next version of `packKey`. Its template reads {{Column name}} and ' +
    '{{accepted items}}. With `sheetId`, that sheet gains the output columns that it lacks.',
  role: 'editor',
  effect: 'change',
  args: v.object({
    sheetId: v.optional(Id),
    packKey: v.optional(PackKey),
    prompt: PromptSchema,
    /** The version that was being edited. If a newer one has been saved since, this is refused. */
    after: v.optional(v.number()),
  }),
  returns: returns<{packKey: string; version: number}>(),
});

export const archivePrompt = defineVerb({
  name: 'prompt.archive',
  description:
    'Takes a prompt out of the menus. Its columns, responses and versions stay, and saving it brings it back.',
  role: 'editor',
  effect: 'change',
  args: v.object({packKey: PackKey}),
});

export const readAcceptedItems = defineVerb({
  name: 'prompt.accepted_items',
  description: 'Gives the text that {{accepted items}} stands for on a record.',
  role: 'viewer',
  effect: 'read',
  args: v.object({recordId: Id}),
  returns: returns<{text: string}>(),
});

export const checkLinks = defineVerb({
  name: 'response.check_links',
  description: 'Opens the web addresses in a response, in the background, and marks each as live, dead or unsure.',
  role: 'editor',
  effect: 'run',
  args: v.object({responseId: Id}),
  returns: returns<{urls: string[]}>(),
});
