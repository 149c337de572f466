import * as v from 'valibot';
import {Id, Name} from '../../core/verbs/args.ts';
import {FilterSchema, SortSchema} from '../filters/filter.ts';
import type {CellChanges} from '../records/cell-changes.ts';
import {PackKey} from '../targets/pack.ts';
import {FileFormatSchema} from './format.ts';

export const ITEM_STATES = ['canonical', 'context', 'pending', 'deferred', 'discarded'] as const;

/** What a saved export holds. */
export const ExportDefinitionSchema = v.object({
  /** In the order wanted. Left out, every column. */
  columnIds: v.optional(v.pipe(v.array(Id), v.minLength(1, 'choose at least one column'))),
  /** Headers to write in place of the columns' names, by column id. */
  headers: v.optional(v.record(Id, Name)),
  filter: v.optional(FilterSchema, []),
  sort: v.optional(SortSchema),
  ...FileFormatSchema.entries,
  /** Adds each value's source address, quote, date and who checked it, after every column that has evidence. */
  provenance: v.optional(v.boolean()),
  /** Only rows that differ from what this saved export last wrote. */
  changedOnly: v.optional(v.boolean()),
  /** Only the cells that differ from what it last wrote, or else from the import, beside those that identify their record. */
  changedCells: v.optional(v.boolean()),
  /** One row for each item that this pack or bundle found, in place of one for each record. */
  itemsOf: v.optional(PackKey),
  /** With `itemsOf`, only the items in these states. */
  states: v.optional(v.pipe(v.array(v.picklist(ITEM_STATES)), v.minLength(1, 'choose at least one state'))),
});

/** The body of POST /api/sheets/:id/export. With `profileId`, the export counts as that saved export's latest. */
export const ExportRequestSchema = v.object({...ExportDefinitionSchema.entries, profileId: v.optional(Id)});

export type ExportDefinition = v.InferOutput<typeof ExportDefinitionSchema>;
export type ExportRequest = v.InferOutput<typeof ExportRequestSchema>;

export type ExportPreview = {
  rows: number;
  /** Cells that a guarded CSV would mark. */
  marked: number;
  /** Cells that XLSX would cut. */
  tooLong: number;
  /** Changed cells that are now empty. */
  cleared: number;
  changes: CellChanges;
};
