import type {Column} from '../../schema.ts';
import type {ColumnType} from './cell.ts';

/**
 * How a whole column writes its numbers or dates. "point" and "comma" name the decimal mark. "clear-dates" reads no
 * date that could be two days, and "text" keeps a text column from being read as anything else.
 */
export const NOTATIONS = ['point', 'comma', 'day-first', 'month-first', 'clear-dates', 'text'] as const;
export type Notation = (typeof NOTATIONS)[number];

const TYPE_OF: Record<Notation, ColumnType> = {
  point: 'number',
  comma: 'number',
  'day-first': 'date',
  'month-first': 'date',
  'clear-dates': 'date',
  text: 'text',
};

export const NOTATION_WORDS: Record<Notation, string> = {
  point: 'numbers like 1,234.5',
  comma: 'numbers like 1.234,5',
  'day-first': 'dates, day first',
  'month-first': 'dates, month first',
  'clear-dates': 'dates that are clear',
  text: 'text',
};

/** An imported column is text until somebody says otherwise, so a text column may have any. */
export const notationsFor = (type: ColumnType): Notation[] =>
  NOTATIONS.filter(notation => type === 'text' || TYPE_OF[notation] === type);

type Typed = Pick<Column, 'type' | 'options'>;

export const chosenNotation = ({type, options}: Typed): Notation | undefined =>
  notationsFor(type).find(notation => notation === options.notation);

/** What the server last made of the column's values. */
export const foundNotation = ({type, options}: Typed): Notation | undefined =>
  notationsFor(type).find(notation => notation === options.foundNotation);

export const notationOf = (column: Typed): Notation | undefined => chosenNotation(column) ?? foundNotation(column);

/** What a column's cells are taken for when they are sorted or compared. */
export type ReadAs = {type: ColumnType; notation?: Notation};

export function readAs(column: Typed): ReadAs {
  const notation = notationOf(column);
  return notation ? {type: TYPE_OF[notation], notation} : {type: column.type};
}
