import type {ColumnType} from './cell.ts';
import {dateOf, numberOf} from './cell-values.ts';
import type {Notation} from './notation.ts';

/** Texts, each with the number of cells that hold it or one of its shape. */
export type Tally = readonly (readonly [text: string, cells: number])[];

/** What a text says about its column. It is sure when no other notation can read it. */
type Vote = {notation: Notation; isSure: boolean};

/** The rest may be "n/a" and the like. */
const LEAST_SHARE = 0.8;

function numberVote(text: string): Vote | undefined {
  const [point, comma] = [numberOf(text, 'point'), numberOf(text, 'comma')];
  if (point === comma) return undefined;
  if (point === null || comma === null) return {notation: point === null ? 'comma' : 'point', isSure: true};
  // A fraction seldom keeps a last zero, so "12.500" is likelier to be thousands than "3.142" is.
  return {notation: /\.\d\d0/.test(text) ? 'comma' : 'point', isSure: false};
}

function dateVote(text: string): Vote | undefined {
  const [day, month] = [dateOf(text, 'day-first'), dateOf(text, 'month-first')];
  if (day === month) return undefined;
  if (day === null || month === null) return {notation: day === null ? 'month-first' : 'day-first', isSure: true};
  return dateOf(text) === null ? undefined : {notation: 'day-first', isSure: false};
}

export const voteOf = (text: string): Vote | undefined => numberVote(text) ?? dateVote(text);

const cellsWhere = (tally: Tally, test: (text: string) => boolean): number =>
  tally.reduce((sum, [text, cells]) => sum + (test(text) ? cells : 0), 0);

/** Whether a column holds numbers or dates. Its type says so or, for a text column, most of its filled cells do. */
export function kindOf(type: ColumnType, tally: Tally): 'number' | 'date' | undefined {
  if (type !== 'text') return type === 'number' || type === 'date' ? type : undefined;
  const least = Math.max(1, LEAST_SHARE * cellsWhere(tally, text => text.trim() !== ''));
  if (cellsWhere(tally, text => numberOf(text) !== null) >= least) return 'number';
  const isDate = (text: string): boolean => (dateOf(text, 'day-first') ?? dateOf(text, 'month-first')) !== null;
  return cellsWhere(tally, isDate) >= least ? 'date' : undefined;
}

/** The notation that reads most of a column. Cells that could be read either way count only if the sure ones tie. */
export function findNotation(kind: 'number' | 'date', tally: Tally): Notation {
  const [first, second, neither] =
    kind === 'number' ? (['point', 'comma', 'point'] as const) : (['day-first', 'month-first', 'clear-dates'] as const);
  const lead = {sure: 0, unsure: 0};
  for (const [text, cells] of tally) {
    const vote = (kind === 'number' ? numberVote : dateVote)(text);
    if (vote) lead[vote.isSure ? 'sure' : 'unsure'] += vote.notation === first ? cells : -cells;
  }
  const margin = lead.sure || lead.unsure;
  return margin === 0 ? neither : margin > 0 ? first : second;
}
