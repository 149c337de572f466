import * as v from 'valibot';
import {Id, Name, Text} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {PackKey} from '../../sheets/targets/pack.ts';
import {MAX_REGISTER_FILES} from './limits.ts';
import {
  type Candidate,
  type RegisterEntry,
  type RegisterPreview,
  type RegisterSummary,
  RolesSchema,
} from './register.ts';

export const listRegisters = defineVerb({
  name: 'register.list',
  description: "Lists the workspace's registers, each with its edition and the progress of one that is loading.",
  role: 'viewer',
  effect: 'read',
  args: v.object({}),
  returns: returns<{registers: RegisterSummary[]}>(),
});

export const previewRegister = defineVerb({
  name: 'register.preview',
  description:
    'Reads the start of a file sent to /register-files, and guesses which columns hold the ID, names, address and ' +
    "website. With `registerId`, that register's choices are kept.",
  role: 'editor',
  effect: 'read',
  args: v.object({fileId: Id, registerId: v.optional(Id), encoding: v.optional(Name)}),
  returns: returns<RegisterPreview>(),
});

export const loadRegister = defineVerb({
  name: 'register.load',
  description:
    'Starts loading files with the same headers as one register or, with `registerId`, as its new edition. The old ' +
    'edition serves until the new one is whole. Without `roles`, the columns are guessed.',
  role: 'editor',
  effect: 'change',
  args: v.object({
    fileIds: v.pipe(v.array(Id), v.minLength(1, 'needs a file'), v.maxLength(MAX_REGISTER_FILES)),
    registerId: v.optional(Id),
    name: v.optional(Name),
    edition: v.optional(Name),
    roles: v.optional(RolesSchema),
    encoding: v.optional(Name),
  }),
  returns: returns<{registerId: string}>(),
});

export const stopLoading = defineVerb({
  name: 'register.stop_loading',
  description: 'Gives up an edition that is loading or has failed. A register that has no other edition goes with it.',
  role: 'editor',
  effect: 'change',
  args: v.object({registerId: Id}),
});

export const removeRegister = defineVerb({
  name: 'register.remove',
  description: 'Removes a register and its rows. Matches and filled values stay in their sheets.',
  role: 'editor',
  effect: 'change',
  destructive: true,
  args: v.object({registerId: Id}),
});

export const searchRegister = defineVerb({
  name: 'register.search',
  description:
    'Searches a register by name, number or website. With `recordId`, each row is compared with that record.',
  role: 'viewer',
  effect: 'read',
  args: v.object({registerId: Id, query: v.pipe(Text, v.maxLength(400)), recordId: v.optional(Id)}),
  returns: returns<{candidates: Candidate[]}>(),
});

export const readEntry = defineVerb({
  name: 'register.get_entry',
  description: "Gives all the columns of one of a register's entries, with codes in words.",
  role: 'viewer',
  effect: 'read',
  args: v.object({registerId: Id, id: Name}),
  returns: returns<RegisterEntry>(),
});

export const pickMatch = defineVerb({
  name: 'register.pick',
  description: "Matches a record to an entry that a person chose. It refuses unless the pack's cell holds `seen`.",
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id, packKey: PackKey, id: Name, seen: v.optional(Text, '')}),
});
