import * as v from 'valibot';
import {FilterSchema, SortSchema} from '../filters/filter.ts';
import {PackKey} from '../targets/pack.ts';

export const ViewDefinitionSchema = v.object({
  /** Null for the whole table. */
  bundleKey: v.nullable(PackKey),
  filter: FilterSchema,
  sort: SortSchema,
  allColumns: v.boolean(),
});

export type ViewDefinition = v.InferOutput<typeof ViewDefinitionSchema>;
