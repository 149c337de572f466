import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {FilterSchema} from '../../sheets/filters/filter.ts';
import {PackKey} from '../../sheets/targets/pack.ts';

export const MOST_IN_HAND = 60;
export const LEASE_SECONDS = 90;

export const ItemIds = v.pipe(v.array(Id), v.maxLength(MOST_IN_HAND));

export const TakeSchema = v.object({
  sheetId: Id,
  /** Null for every column, one organisation after another. */
  bundleKey: v.nullable(PackKey),
  filter: FilterSchema,
  /** Undecided items that the caller still has. Their leases are renewed, and the caller's others end. */
  heldIds: ItemIds,
  /** Items that the caller has just dealt with, which the server may not have heard yet. */
  doneIds: ItemIds,
  /** Those of them that were accepted. A record that wants one value then needs no other candidate. */
  acceptedIds: v.optional(ItemIds),
  count: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MOST_IN_HAND)),
});

export type Take = v.InferOutput<typeof TakeSchema>;

export type Offer = {
  /** Likeliest keeper first, each with what the ranker makes of it. */
  items: {id: string; why: string | null; deferredAt: number | null}[];
  /** Held items whose lease lapsed and went to somebody else. */
  lostIds: string[];
  /** How many more could have been offered if colleagues did not hold them. */
  withOthers: number;
};
