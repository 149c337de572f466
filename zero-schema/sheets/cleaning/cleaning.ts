import * as v from 'valibot';
import {MAX_COLUMNS} from '../../core/limits.ts';
import {Id, Name, Text} from '../../core/verbs/args.ts';
import type {CellChanges} from '../records/cell-changes.ts';

export const MAX_PARTS = 20;
export const MAX_GROUPS = 200;

const Short = v.pipe(Text, v.maxLength(1000, 'is longer than 1,000 characters'));
const Wanted = v.pipe(Short, v.minLength(1, 'cannot be empty'));
const columns = (least: number) =>
  v.pipe(
    v.array(Id),
    v.minLength(least, `needs at least ${least}`),
    v.maxLength(MAX_COLUMNS),
    v.check(ids => new Set(ids).size === ids.length, 'lists a column twice'),
  );

export const CleaningSchema = v.variant('kind', [
  v.object({
    kind: v.literal('replace'),
    columnIds: columns(1),
    find: Wanted,
    replaceWith: Short,
    /** A pattern is a regular expression, whose groups `replaceWith` can name as $1 to $9. */
    match: v.optional(v.picklist(['part', 'word', 'cell', 'pattern']), 'part'),
    matchCase: v.optional(v.boolean(), false),
  }),
  v.object({
    kind: v.literal('tidy'),
    columnIds: columns(1),
    trim: v.optional(v.boolean(), true),
    letterCase: v.optional(v.picklist(['keep', 'lower', 'upper', 'title', 'sentence']), 'keep'),
  }),
  v.object({
    kind: v.literal('split'),
    columnId: Id,
    separator: Wanted,
    /** The new columns. What is left over stays whole in the last, or with `fromEnd` in the first. */
    names: v.pipe(v.array(Name), v.minLength(2, 'needs at least 2'), v.maxLength(MAX_PARTS)),
    fromEnd: v.optional(v.boolean(), false),
  }),
  v.object({kind: v.literal('join'), columnIds: columns(2), separator: Short, name: Name}),
  v.object({
    kind: v.literal('unify'),
    columnId: Id,
    groups: v.pipe(v.array(v.object({values: v.array(Text), to: Text})), v.maxLength(MAX_GROUPS)),
  }),
]);

export type Cleaning = v.InferOutput<typeof CleaningSchema>;
export type CleaningOf<Kind extends Cleaning['kind']> = Extract<Cleaning, {kind: Kind}>;

export type CleaningPreview = {
  /** How many rows pass the filter, and how many of those would change. */
  rows: number;
  changedRows: number;
  changes: CellChanges;
  seen: string;
};

/** "words" differ only in case, accents, punctuation, spacing or order. "spelling" also by a letter or a legal form. */
export const LIKENESSES = ['words', 'spelling'] as const;
export type Likeness = (typeof LIKENESSES)[number];

/** Values that may be one, the commonest first. */
export type NearGroup = {text: string; rows: number}[];
