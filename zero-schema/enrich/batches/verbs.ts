import * as v from 'valibot';
import {Id, Percent, Seen} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {FilterSchema} from '../../sheets/filters/filter.ts';
import {PackKey, PackKeys, Params} from '../../sheets/targets/pack.ts';
import type {Batch} from './batch.ts';
import type {StepOrder} from './progress.ts';

const Credits = v.pipe(
  v.number(),
  v.minValue(0, 'cannot be below 0'),
  v.maxValue(100_000_000, 'cannot be above 100,000,000'),
);

const Rows = {
  sheetId: Id,
  bundleKey: v.optional(PackKey),
  /** Any packs, in place of one pack or bundle. */
  packKeys: v.optional(PackKeys),
  filter: v.optional(FilterSchema, []),
};

const Aim = {
  ...Rows,
  /** Only these steps, in place of the chain. */
  stepIds: v.optional(v.pipe(v.array(PackKey), v.minLength(1, 'needs at least one step'))),
  /** Templates that replace the pack's for this batch. */
  params: v.optional(Params),
  /** Also fires where these steps have been tried, or suggestions await review. Filled cells are still skipped. */
  again: v.optional(v.boolean(), false),
};

export type MonthlySpend = {cap: number | null; spent: number; left: number | null};

export type BatchPlan = {
  /** Why the caller cannot start it yet, or null. */
  locked: string | null;
  rows: number;
  skips: {reason: string; rows: number}[];
  mostCredits: number;
  estimatedMs: number;
  orders: StepOrder[];
  month: MonthlySpend;
  /** Stands for these rows and this cost. */
  seen: string;
};

export const planBatch = defineVerb({
  name: 'batch.plan',
  description: 'Shows what firing a pack on many rows would do: rows, skips, the most it can cost, time and order.',
  role: 'viewer',
  effect: 'read',
  args: v.object({...Aim, cap: v.optional(Credits)}),
  returns: returns<BatchPlan>(),
});

export const startBatch = defineVerb({
  name: 'batch.start',
  description:
    'Fires a pack or bundle on every row that passes a filter and needs it, spending at most `cap` credits. With the `seen` of its plan, it refuses if the rows or the cost have changed.',
  role: 'editor',
  effect: 'run',
  args: v.object({...Aim, cap: v.optional(Credits, 0), seen: Seen}),
  returns: returns<{batchId: string; rows: number}>(),
});

export const readBatch = defineVerb({
  name: 'batch.get',
  description: "Gives a batch's status, counts and cost, and why it paused.",
  role: 'viewer',
  effect: 'read',
  args: v.object({batchId: Id}),
  returns: returns<Batch>(),
});

export const pauseBatch = defineVerb({
  name: 'batch.pause',
  description: 'Pauses a batch. Requests that are already out finish, and no more are sent.',
  role: 'editor',
  effect: 'edit',
  args: v.object({batchId: Id}),
});

export const resumeBatch = defineVerb({
  name: 'batch.resume',
  description: 'Lets a paused batch go on.',
  role: 'editor',
  effect: 'run',
  args: v.object({batchId: Id}),
});

export const cancelBatch = defineVerb({
  name: 'batch.cancel',
  description: 'Ends a batch. What it has found is kept, and no more requests are sent.',
  role: 'editor',
  effect: 'edit',
  args: v.object({batchId: Id}),
});

export const retryBatch = defineVerb({
  name: 'batch.retry',
  description: "Fires a batch's failed steps again, and those that a cap held back. `cap` replaces the batch's cap.",
  role: 'editor',
  effect: 'run',
  args: v.object({batchId: Id, cap: v.optional(Credits)}),
  returns: returns<{rows: number}>(),
});

export type BestCandidate = {itemId: string; name: string; url: string; confidence: number};

export const previewBest = defineVerb({
  name: 'item.preview_best',
  description: 'Shows what accepting the best suggestions at a confidence would accept, least confident first.',
  role: 'viewer',
  effect: 'read',
  args: v.object({...Rows, least: Percent}),
  returns: returns<{count: number; below: number; examples: BestCandidate[]; seen: string}>(),
});

export const acceptBest = defineVerb({
  name: 'item.accept_best',
  description:
    "Accepts each row's best suggestion where its confidence is at least `least`. It fills only missing values. With the `seen` of its preview, it refuses if the suggestions have changed.",
  role: 'editor',
  effect: 'edit',
  args: v.object({...Rows, least: Percent, seen: Seen}),
  /** `remaining` are accepted in the background, under the same event. */
  returns: returns<{eventId: string; accepted: number; remaining: number}>(),
});

export const readMonthlySpend = defineVerb({
  name: 'spend.month',
  description: "Gives the workspace's monthly cap, and the credits spent or set aside this month.",
  role: 'viewer',
  effect: 'read',
  args: v.object({}),
  returns: returns<MonthlySpend>(),
});

export const setMonthlyCap = defineVerb({
  name: 'spend.set_monthly_cap',
  description: 'Sets the most credits that the workspace may spend in a calendar month. Null lifts the cap.',
  role: 'owner',
  effect: 'change',
  args: v.object({credits: v.nullable(Credits)}),
});

export {readSpending} from '../connectors/spending.ts';
