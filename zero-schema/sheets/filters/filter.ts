import * as v from 'valibot';
import {MAX_LISTED_RECORDS} from '../../core/limits.ts';
import {Id, Text} from '../../core/verbs/args.ts';
import {PackKey} from '../targets/pack.ts';

export const STATUSES = ['missing', 'review', 'errors', 'no-data', 'finalized', 'context', 'by-rule'] as const;
export type Status = (typeof STATUSES)[number];

export const OUTCOMES = ['found', 'nothing', 'errors', 'untried'] as const;
export type RowOutcome = (typeof OUTCOMES)[number];

export const MAX_VALUES = 200;
export const MAX_SORT_COLUMNS = 10;

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));

const ConditionSchema = v.variant('kind', [
  /** Where a record stands with a pack, or with any pack of a bundle. `packKey` keeps to one of the bundle's. */
  v.object({kind: v.literal('status'), bundleKey: PackKey, packKey: v.optional(PackKey), is: v.picklist(STATUSES)}),
  /** What a record's latest fires came to, taken together. With a batch, only that batch's fires count. */
  v.object({kind: v.literal('outcome'), bundleKey: PackKey, is: v.picklist(OUTCOMES), batchId: v.optional(Id)}),
  /** How many items wait for a decision. Both ends are included. */
  v.object({kind: v.literal('pending'), bundleKey: PackKey, min: v.optional(Count), max: v.optional(Count)}),
  v.object({kind: v.literal('assignee'), userId: v.nullable(Id)}),
  v.object({kind: v.literal('missing'), columnId: Id}),
  v.object({kind: v.literal('filled'), columnId: Id}),
  v.object({kind: v.literal('contains'), columnId: Id, text: Text, not: v.optional(v.boolean())}),
  /** The ends are included, and are read as the column reads a cell. */
  v.object({kind: v.literal('range'), columnId: Id, min: v.optional(Text), max: v.optional(Text)}),
  v.object({
    kind: v.literal('values'),
    columnId: Id,
    values: v.pipe(v.array(Text), v.maxLength(MAX_VALUES)),
    not: v.optional(v.boolean()),
  }),
  /** Every word must be in some cell. */
  v.object({kind: v.literal('search'), text: Text}),
  v.object({
    kind: v.literal('records'),
    ids: v.pipe(v.array(Id), v.maxLength(MAX_LISTED_RECORDS)),
    not: v.optional(v.boolean()),
  }),
]);

/** A record passes when it meets every condition. The browser and the server evaluate it with the same code. */
export const FilterSchema = v.pipe(v.array(ConditionSchema), v.maxLength(100));

export type Condition = v.InferOutput<typeof ConditionSchema>;
export type ConditionOf<Kind extends Condition['kind']> = Extract<Condition, {kind: Kind}>;
export type Filter = Condition[];

/** Columns to sort by, the one that counts most first. */
export const SortSchema = v.pipe(
  v.array(v.object({columnId: Id, descending: v.boolean()})),
  v.maxLength(MAX_SORT_COLUMNS),
);
export type Sort = v.InferOutput<typeof SortSchema>;

/** The bundles whose pulse states a filter reads. */
export const bundleKeysIn = (filter: Filter): string[] => [
  ...new Set(filter.flatMap(condition => ('bundleKey' in condition ? [condition.bundleKey] : []))),
];
