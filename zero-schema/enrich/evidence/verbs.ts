import * as v from 'valibot';
import {Id, Text} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';

/** A saved page around a quote. `marked` is empty where the page does not have those words. */
export type MarkedText = {before: string; marked: string; after: string; isMarkup: boolean};
export type SavedPage = MarkedText & {url: string; readAt: number};
export type ShownEvidence = {
  url: string;
  quote: string;
  page: SavedPage | null;
  problem: string | null;
  isAwaited: boolean;
};

const Whole = v.optional(v.boolean(), false);

export const readItemEvidence = defineVerb({
  name: 'item.evidence',
  description:
    'Gives the address and quote of an item, and the saved page around the quote or, with `whole`, all of it.',
  role: 'viewer',
  effect: 'read',
  args: v.object({itemId: Id, whole: Whole}),
  returns: returns<ShownEvidence | null>(),
});

export const readCellEvidence = defineVerb({
  name: 'cell.evidence',
  description: 'Gives the address and quote behind the value in a cell, and the saved page around the quote.',
  role: 'viewer',
  effect: 'read',
  args: v.object({recordId: Id, columnId: Id, whole: Whole}),
  returns: returns<ShownEvidence | null>(),
});

export const attachEvidence = defineVerb({
  name: 'cell.attach_evidence',
  description:
    'Gives a typed or imported value an address and a quote. Winnow then saves a copy of that page. ' +
    'With `seen`, it refuses if the cell no longer holds that text.',
  role: 'editor',
  effect: 'edit',
  args: v.object({
    recordId: Id,
    columnId: Id,
    url: v.pipe(Text, v.maxLength(2000, 'is longer than 2,000 characters')),
    quote: v.pipe(Text, v.trim(), v.maxLength(1000, 'is longer than 1,000 characters')),
    seen: v.optional(v.string()),
  }),
});
