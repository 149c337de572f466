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

const Reimport = v.object({
  sheetId: Id,
  uploadId: Id,
  options: ReadOptionsSchema,
  /** The column whose values pair the file's rows with records. They are compared exactly. */
  keyColumnId: Id,
  /** Lets the file replace values that people typed or accepted. */
  overwrite: v.optional(v.boolean(), false),
  addColumns: v.optional(v.boolean(), true),
});
export type ReimportArgs = v.InferOutput<typeof Reimport>;

export type ReimportGroup = 'new' | 'changed' | 'conflicting' | 'missing' | 'skipped';

export type ReimportExample = {key: string; column?: string; before?: string; after?: string; why?: string};

export type ReimportPreview = {
  /** A row can be both changed and conflicting. Only the first examples of each group are given. */
  groups: Record<ReimportGroup, {rows: number; examples: ReimportExample[]}>;
  unchanged: number;
  newColumns: string[];
};

export const previewReimport = defineVerb({
  name: 'sheet.preview_reimport',
  description: 'Compares an uploaded file with a sheet by a key column: new, changed, conflicting and missing rows.',
  role: 'editor',
  effect: 'read',
  args: Reimport,
  returns: returns<ReimportPreview>(),
});

export const reimport = defineVerb({
  name: 'sheet.reimport',
  description: 'Updates a sheet from an uploaded file by a key column. Blanks never erase, and nothing is deleted.',
  role: 'editor',
  effect: 'edit',
  args: Reimport,
  returns: returns<{rows: number}>(),
});
