import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {FilterSchema, SortSchema} from '../../sheets/filters/filter.ts';
import {PackKey} from '../../sheets/targets/pack.ts';

/** Where the person was when they spoke, which is what "this row" and "these rows" mean. */
export const ChatLocationSchema = v.object({
  bundleKey: v.optional(PackKey, 'news-page'),
  filter: v.optional(FilterSchema, []),
  sort: v.optional(SortSchema),
  recordId: v.optional(Id),
});

export type ChatLocation = v.InferOutput<typeof ChatLocationSchema>;
