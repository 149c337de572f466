import * as v from 'valibot';
import {TimeZone} from '../../core/schedule.ts';
import {Id} from '../../core/verbs/args.ts';
import {FilterSchema, SortSchema} from '../../sheets/filters/filter.ts';

export const MOST_DOSSIERS = 200;
export const MAX_SUMMARY_LENGTH = 4000;

export const DossierRequestSchema = v.object({
  format: v.optional(v.picklist(['html', 'pdf', 'docx']), 'pdf'),
  filter: v.optional(FilterSchema, []),
  sort: v.optional(SortSchema, []),
  /** Columns to leave out, besides the hidden ones. */
  withoutColumnIds: v.optional(v.array(Id), []),
  /** Comments, and the notes on kept findings. */
  comments: v.optional(v.boolean(), false),
  timeZone: v.optional(TimeZone, 'UTC'),
});
export type DossierRequest = v.InferOutput<typeof DossierRequestSchema>;
