import * as v from 'valibot';
import {Id, Name, Text} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import type {TableReading} from '../tables/reading.ts';
import {ReadOptionsSchema} from './read-options.ts';

export type UploadPreview = TableReading & {
  rowCount: number;
  firstRows: string[][];
  /** Only the start of the file has been read, and only its rows are counted. */
  partial?: true;
};

/** Lets the answer come from the start of a long file, before the rest has been read or counted. */
const Early = v.optional(v.boolean());

export const previewUpload = defineVerb({
  name: 'upload.preview',
  description: 'Shows how an uploaded file would be read: its separator, encoding, headers and first rows.',
  role: 'editor',
  effect: 'read',
  args: v.object({uploadId: Id, options: ReadOptionsSchema, early: Early}),
  returns: returns<UploadPreview>(),
});

export const importSheet = defineVerb({
  name: 'sheet.import',
  description: 'Makes a sheet from an uploaded file. The rows arrive in the background, and nothing is fired.',
  role: 'editor',
  effect: 'edit',
  args: v.object({
    uploadId: Id,
    name: Name,
    options: ReadOptionsSchema,
    /** Header names. Left out, they are guessed; null means the file has no such column. */
    nameColumn: v.optional(v.nullable(Text)),
    urlColumn: v.optional(v.nullable(Text)),
    early: Early,
  }),
  returns: returns<{sheetId: string; rowCount: number; partial?: true}>(),
});

export const createSample = defineVerb({
  name: 'sheet.create_sample',
  description: 'Makes a sheet of invented organisations whose sites Winnow serves itself.',
  role: 'editor',
  effect: 'edit',
  args: v.object({}),
  returns: returns<{sheetId: string; rowCount: number}>(),
});
