import * as v from 'valibot';
import type {TableReading} from '../tables/reading.ts';
import {Id, Name, Text} from '../verbs/args.ts';
import {defineVerb, returns} from '../verbs/verb.ts';
import {ReadOptionsSchema} from './read-options.ts';

export type UploadPreview = TableReading & {rowCount: number; firstRows: string[][]};

export const previewUpload = defineVerb({
  name: 'upload.preview',
  description: 'Shows how an uploaded file would be read: its separator, encoding, headers and first rows.',
  role: 'editor',
  effect: 'read',
  args: v.object({uploadId: Id, options: ReadOptionsSchema}),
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
  }),
  returns: returns<{sheetId: string; rowCount: number}>(),
});

export const createSample = defineVerb({
  name: 'sheet.create_sample',
  description: 'Makes a sheet of invented organisations whose sites Winnow serves itself.',
  role: 'editor',
  effect: 'edit',
  args: v.object({}),
  returns: returns<{sheetId: string; rowCount: number}>(),
});
