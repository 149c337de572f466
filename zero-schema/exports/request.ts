import * as v from 'valibot';
import {FilterSchema} from '../filters/filter.ts';
import {Id} from '../verbs/args.ts';

/** The body of POST /api/sheets/:id/export. */
export const ExportRequestSchema = v.object({
  /** In the order wanted. Left out, every column. */
  columnIds: v.optional(v.pipe(v.array(Id), v.minLength(1, 'choose at least one column'))),
  filter: v.optional(FilterSchema, []),
  /** "safe" stops text from running as a formula in a spreadsheet. "exact" changes no cell. */
  style: v.optional(v.picklist(['safe', 'exact']), 'safe'),
});

export type ExportRequest = v.InferOutput<typeof ExportRequestSchema>;
