import * as v from 'valibot';
import {MAX_COLUMNS} from '../../core/limits.ts';
import {Id, Text} from '../../core/verbs/args.ts';
import {type Filter, FilterSchema, MAX_VALUES, SortSchema} from '../filters/filter.ts';
import {MeasureSchema} from '../filters/measure.ts';
import type {FilterRow} from '../filters/reading.ts';
import {cellText, hasNoData} from './cell.ts';

// What a browser and the server say to each other about the browser's window on a sheet.

/** The sheet's id follows it. Proxies are told to pass WebSockets under /presence/. */
export const WINDOW_PATH = '/presence/window/';

/** The grid holds the page of rows that is on screen, and one on each side of it. */
export const PAGE_ROWS = 150;
/** More than a screen's worth. */
export const SCREEN_ROWS = 50;
/** The most records that one Zero query names. */
export const MAX_SYNCED_TOGETHER = 500;

/** A record with the states of all its packs. It is replaced, never changed. */
export type Row = FilterRow & {id: string};

export type Span = [start: number, end: number];

/** The rows around a place, in whole steps, so that a small move asks for nothing new. */
export function around(place: number, step: number, before = 1, after = 2): Span {
  const start = Math.floor(place / step) * step;
  return [Math.max(0, start - before * step), start + after * step];
}

/** The first row on screen. A screen that was further down than a shorter view reaches comes to rest at its end. */
export const screenTop = (top: number, length: number): number => Math.max(0, Math.min(top, length - SCREEN_ROWS));

const Place = v.pipe(v.number(), v.integer(), v.minValue(0));
const ColumnIds = v.pipe(v.array(Id), v.maxLength(MAX_COLUMNS));

/** Rows of the view from one record, to another or for so many. Without `fromId`, all of them. */
const Stretch = {fromId: v.optional(Id), toId: v.optional(Id), count: v.optional(Place)};

const QuestionSchema = v.variant('what', [
  v.object({what: v.literal('cells'), ...Stretch, columnIds: ColumnIds}),
  v.object({what: v.literal('filter'), ...Stretch}),
  /** The first row of the view that counts, going one way from a record or from the view's end. */
  v.object({what: v.literal('next'), measure: MeasureSchema, fromId: v.optional(Id), by: v.picklist([1, -1])}),
  /** A column's commonest values that contain `part`, and the chosen ones, among the records that pass a filter. */
  v.object({
    what: v.literal('values'),
    columnId: Id,
    filter: FilterSchema,
    part: Text,
    chosen: v.pipe(v.array(Text), v.maxLength(MAX_VALUES)),
  }),
  /** The first few records whose name or website holds every word. */
  v.object({what: v.literal('named'), text: Text}),
]);

export type Question = v.InferOutput<typeof QuestionSchema>;
export type QuestionOf<What extends Question['what']> = Extract<Question, {what: What}>;
export type Stretch = Omit<QuestionOf<'filter'>, 'what'>;
export type ValueCount = [value: string, count: number];

export type Answers = {
  /** `isBlank` is true where there is nothing to clear. */
  cells: {id: string; texts: string[]; isBlank: boolean}[];
  filter: Filter;
  next: {id: string; previousId: string | null} | null;
  values: {distinct: number; matching: number; commonest: ValueCount[]; chosen: ValueCount[]};
  named: Row[];
};

export const cellsOf = (record: FilterRow['record'], columnIds: readonly string[]): Answers['cells'][number] => ({
  id: record.id,
  texts: columnIds.map(id => cellText(record, id)),
  isBlank: columnIds.every(id => cellText(record, id) === '' && !hasNoData(record, id)),
});

export const RequestSchema = v.variant('kind', [
  /** Applies a filter. The order stays as it is unless the sort is another, or `sortAgain` says so. */
  v.object({kind: v.literal('arrange'), turn: Place, filter: FilterSchema, sort: SortSchema, sortAgain: v.boolean()}),
  /** `top` is the first row on screen. `hands` are the cursor's row, the open one and a range's corners. */
  v.object({kind: v.literal('look'), top: Place, hands: v.pipe(v.array(Id), v.maxLength(8)), withRows: v.boolean()}),
  v.object({kind: v.literal('settle'), keepId: v.optional(Id)}),
  v.object({kind: v.literal('reveal'), recordId: Id}),
  /** Replaces what is being counted. */
  v.object({kind: v.literal('count'), measures: v.pipe(v.array(v.tuple([Place, MeasureSchema])), v.maxLength(1100))}),
  v.object({kind: v.literal('ask'), id: Place, question: QuestionSchema}),
]);

export type WindowRequest = v.InferOutput<typeof RequestSchema>;

/** The parts of a view that a browser needs to know. */
export type Frame = {
  /** That of the `arrange` which it shows. */
  turn: number;
  /** Records in the sheet, and rows in the view. */
  size: number;
  length: number;
  /** That of the sheet's last record. */
  lastPosition: number;
  /** Runs of record ids, each with the place of its first. */
  runs: [start: number, ids: string[]][];
  /** How many rows are shown but no longer match, or match but are not yet shown, and those of them in the runs. */
  held: {count: number; ids: string[]};
  unsorted: boolean;
  /** Those of the hands that are not in the view. */
  lost: string[];
};

export type WindowNews =
  /** `rows` stand in for those on screen until Zero has synced them. */
  | {kind: 'frame'; frame: Frame; rows: Row[]}
  | {kind: 'counts'; counts: [id: number, count: number][]}
  | {kind: 'changed'}
  | {kind: 'answer'; id: number; answer?: unknown; problem?: string};
