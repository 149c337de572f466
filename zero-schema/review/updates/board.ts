import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {FilterSchema} from '../../sheets/filters/filter.ts';
import {Moment, Search} from './args.ts';
import {UPDATE_LABELS, type UpdateLabel} from './labels.ts';
import type {Problem, Update} from './update.ts';

export const ORGANISATIONS_A_PAGE = 25;
/** Of one organisation's updates, however many are asked for. */
export const MOST_EACH = 60;
export const MOST_ON_SCREEN = 2 * MOST_EACH * ORGANISATIONS_A_PAGE;
export const MOST_DISMISSED = 500;
export const CLOSING_DAYS = 90;

const Count = (most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(most));

/** The rows that a view's filter lets through. */
export const Rows = {sheetId: Id, filter: v.optional(FilterSchema, [])};

export const BoardSchema = v.object({
  ...Rows,
  /** Left out, it is the last digest or, if there has been none, the start of the last check. */
  since: v.optional(Moment),
  /** "new" and "kept" keep to the period. "all" has every update there has been, discarded ones too. */
  show: v.optional(v.picklist(['new', 'kept', 'all']), 'new'),
  labels: v.optional(v.array(v.picklist(Object.keys(UPDATE_LABELS) as UpdateLabel[]))),
  search: Search,
  /** How many undecided updates of each organisation, and as many decided. */
  each: v.optional(Count(MOST_EACH), 3),
  page: v.optional(Count(100_000), 1),
});
export type BoardAim = v.InferOutput<typeof BoardSchema>;

export type Group = {
  recordId: string;
  name: string;
  updates: Update[];
  /** The ids of those that were left out, best first, and of the undecided among them. */
  moreIds: string[];
  undecidedMoreIds: string[];
};

export type Board = {
  since: number;
  lastDigestAt: number | null;
  /** Updates. `earlier` were first seen before the period, and are still undecided. */
  counts: {new: number; kept: number; all: number; earlier: number};
  /** Organisations. One that has news may also be among those that could not be checked. */
  totals: {withNews: number; nothingNew: number; unchecked: number; notYet: number};
  groups: Group[];
  pages: number;
};

export type Unchecked = {recordId: string; name: string; problems: Problem[]};

/** A date in a column, or the closing date of an open call. */
export type Closing = {recordId: string; name: string; closesAt: number; what: string; url: string | null};
