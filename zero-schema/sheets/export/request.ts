import * as v from 'valibot';
import {Id, Name} from '../../core/verbs/args.ts';
import {FilterSchema} from '../filters/filter.ts';
import {PackKey} from '../targets/pack.ts';

/** What a saved profile holds. */
export const ExportDefinitionSchema = v.object({
  /** In the order wanted. Left out, every column. */
  columnIds: v.optional(v.pipe(v.array(Id), v.minLength(1, 'choose at least one column'))),
  /** Headers to write in place of the columns' names, by column id. */
  headers: v.optional(v.record(Id, Name)),
  filter: v.optional(FilterSchema, []),
  format: v.optional(v.picklist(['csv', 'xlsx'])),
  /** For CSV: "safe" stops text from running as a formula in a spreadsheet, and "exact" changes no cell. */
  style: v.optional(v.picklist(['safe', 'exact']), 'safe'),
  /** Adds who decided each value, when, and from which connector, for the columns that a pack fills. */
  provenance: v.optional(v.boolean()),
  /** Only rows that differ from what this profile last wrote. */
  changedOnly: v.optional(v.boolean()),
  /** One row for each item that this pack or bundle found, in place of one for each record. */
  itemsOf: v.optional(PackKey),
});

/** The body of POST /api/sheets/:id/export. With `profileId`, the export counts as that profile's latest. */
export const ExportRequestSchema = v.object({...ExportDefinitionSchema.entries, profileId: v.optional(Id)});

export type ExportDefinition = v.InferOutput<typeof ExportDefinitionSchema>;
export type ExportRequest = v.InferOutput<typeof ExportRequestSchema>;
