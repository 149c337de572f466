import {MAX_CELL_LENGTH, MAX_COLUMNS, MAX_RECORDS} from '../../../zero-schema/core/limits.ts';
import {figure} from '../../../zero-schema/core/words.ts';
import {TableError} from './table-error.ts';

export type Row = {
  /** Where a person finds it: the line on which it starts, or the worksheet's row. */
  number: number;
  cells: string[];
  afterBlank: boolean;
  /** Set apart the way an export sets its headers apart: every cell quoted, or bold. */
  marked: boolean;
  /** By column, the targets of links whose text does not show them. */
  links?: Map<number, string>;
};

/** The rows of a file that hold anything, before it is known which one has the headers. */
export type Grid = {rows: Row[]; unit: 'line' | 'row'; warnings: string[]; hiddenColumns?: Set<number>};

/** The same, for a file that is never whole in memory. */
export type StreamedGrid = Pick<Grid, 'unit' | 'hiddenColumns'> & {
  /** Goes through the rows from the first, and on reaching the last has added its doubts to `warnings`. */
  batches(warnings: string[]): AsyncIterable<Row[]> | Iterable<Row[]>;
};

export const BATCH_ROWS = 1000;

export function* batchesOf<Item>(items: readonly Item[], size = BATCH_ROWS): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Reading stops here. The margin over MAX_RECORDS is for titles and headers. */
export const MAX_ROWS = MAX_RECORDS + 1000;

export const isFilled = (cell: string | undefined): cell is string => cell !== undefined && cell.trim() !== '';

export const filledCells = (row: Row): string[] => row.cells.filter(isFilled);

export const tooManyRecords = (): TableError =>
  new TableError(
    `This list has more than ${figure(MAX_RECORDS)} records, the most a sheet holds. Split it into parts.`,
  );

export const tooManyColumns = (place: string): TableError =>
  new TableError(`There are more than ${figure(MAX_COLUMNS)} columns on ${place}. That is the most a sheet holds.`);

/** Refuses the file at the first limit that it passes. */
export function checkRow(row: Row, rowsBefore: number, unit: Grid['unit']): void {
  if (rowsBefore >= MAX_ROWS) throw tooManyRecords();
  const long = row.cells.findIndex(cell => cell.length > MAX_CELL_LENGTH);
  if (long >= 0) {
    throw new TableError(
      `The cell on ${unit} ${row.number}, column ${long + 1} is longer than ${figure(MAX_CELL_LENGTH)} characters, the most a cell holds.`,
    );
  }
}
