import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {MAX_ERASED} from '../editing/limits.ts';

/** As secrets, their events keep who and when, and not what. */
const FOR_GOOD = {role: 'owner', effect: 'change', destructive: true, secret: true} as const;

export const eraseRecords = defineVerb({
  ...FOR_GOOD,
  name: 'record.erase',
  description:
    'Erases archived records for good, with those merged into them: cells, items, saved pages, receipts, comments, history and their values in versions.',
  args: v.object({
    sheetId: Id,
    recordIds: v.pipe(v.array(Id), v.minLength(1), v.maxLength(MAX_ERASED, `are more than ${MAX_ERASED}`)),
  }),
  returns: returns<{records: number}>(),
});

export const eraseSheet = defineVerb({
  ...FOR_GOOD,
  name: 'sheet.erase',
  description: 'Erases an archived sheet for good, with all that belongs to it. A large one goes in the background.',
  args: v.object({sheetId: Id}),
  returns: returns<{finished: boolean}>(),
});
