import * as v from 'valibot';
import {PackKey} from '../packs/pack.ts';
import {MAX_RECORDS} from '../tables/limits.ts';
import {Id} from '../verbs/args.ts';

export const STATUSES = ['missing', 'review', 'errors', 'no-data'] as const;
export type Status = (typeof STATUSES)[number];

const ConditionSchema = v.variant('kind', [
  /** Where a record stands with a pack, or with any pack of a bundle. */
  v.object({kind: v.literal('status'), bundleKey: PackKey, is: v.picklist(STATUSES)}),
  v.object({kind: v.literal('missing'), columnId: Id}),
  v.object({kind: v.literal('filled'), columnId: Id}),
  v.object({kind: v.literal('records'), ids: v.pipe(v.array(Id), v.maxLength(MAX_RECORDS))}),
]);

/** A record passes when it meets every condition. The browser and the server evaluate it with the same code. */
export const FilterSchema = v.pipe(v.array(ConditionSchema), v.maxLength(100));

export type Condition = v.InferOutput<typeof ConditionSchema>;
export type Filter = Condition[];

/** The bundles whose pulse states a filter reads. */
export const bundleKeysIn = (filter: Filter): string[] => [
  ...new Set(filter.flatMap(condition => ('bundleKey' in condition ? [condition.bundleKey] : []))),
];
