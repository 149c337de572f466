import * as v from 'valibot';
import {Id, Seen, Text} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {ReadOptionsSchema} from '../import/read-options.ts';
import type {UpdatePreview} from './preview.ts';

/** By the id of a line of the preview, or of a column. */
const Answers = v.optional(v.record(Id, v.boolean()), {});

const Update = {
  sheetId: Id,
  uploadId: Id,
  options: ReadOptionsSchema,
  /** The column whose values pair the file's rows with records. Left out, it is remembered or guessed. */
  keyColumnId: v.optional(Id),
  /** `to` is a column's id, "new" or "skip". Headers that are left out are remembered or matched by name. */
  mapping: v.optional(v.array(v.object({header: Text, to: Id})), []),
  addColumns: v.optional(v.boolean(), true),
  /** For each likely pair: true pairs them, and false adds the row as a new record. */
  pairs: Answers,
  /** The answer for all other likely pairs. Without one, they are left out. */
  pairAll: v.optional(v.boolean()),
  /** True lets the file replace what somebody typed or accepted: in one conflict, else in its column, else anywhere. */
  overwriteCells: Answers,
  overwriteColumns: Answers,
  overwrite: v.optional(v.boolean(), false),
};

export const previewReimport = defineVerb({
  name: 'sheet.preview_reimport',
  description:
    'Compares an uploaded file with a sheet: its key and mapping, and the new, changed, conflicting and missing rows ' +
    'and likely pairs, 100 of each a page.',
  role: 'editor',
  effect: 'read',
  args: v.object({...Update, offset: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), 0)}),
  returns: returns<UpdatePreview>(),
});

export const reimport = defineVerb({
  name: 'sheet.reimport',
  description:
    'Updates a sheet from an uploaded file by a key column. Blanks never erase, and nothing is deleted. A large ' +
    'update goes on in the background.',
  role: 'editor',
  effect: 'edit',
  args: v.object({...Update, seen: Seen}),
  returns: returns<{rows: number; columns: number; finished: boolean}>(),
});
