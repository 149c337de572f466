import {MAX_RECORDS} from '../../../zero-schema/core/limits.ts';
import {
  LEFT_OUT,
  type LeftOutRow,
  NOT_RECORDS,
  type ReadOptions,
  type TableReading,
} from '../../../zero-schema/sheets/tables/reading.ts';
import {type ColumnUse, findColumns, noteUse} from './find-columns.ts';
import {findHeader, HEADER_SAMPLE_ROWS} from './find-header.ts';
import {batchesOf, filledCells, type Grid, isFilled, type Row, type StreamedGrid, tooManyRecords} from './grid.ts';
import {findNonRecords} from './non-records.ts';
import {listed, quoted} from './phrases.ts';
import {TableError} from './table-error.ts';
import {watchUnevenRows} from './uneven-rows.ts';

export type Shape = Pick<TableReading, 'headerRow' | 'columns' | 'hiddenColumns' | 'leftOut' | 'warnings'> & {
  rowCount: number;
  /** Goes through the file again, for the values of its records: one for each column. */
  records(): AsyncIterable<string[][]>;
};

/** Postgres cannot store NUL in text, so it is the one character that is not kept. */
async function* withoutNuls(grid: StreamedGrid, warnings: string[]): AsyncGenerator<Row[]> {
  const affected: number[] = [];
  function cleaned(row: Row): Row {
    if (!row.cells.some(cell => cell.includes('\0'))) return row;
    affected.push(row.number);
    return {...row, cells: row.cells.map(cell => cell.replaceAll('\0', ''))};
  }
  for await (const rows of grid.batches(warnings)) yield rows.map(cleaned).filter(row => row.cells.some(isFilled));
  if (affected.length > 0)
    warnings.push(`NUL characters, which cannot be stored, were removed from ${listed(grid.unit, affected)}.`);
}

function chosenHeader({rows, unit}: Grid, number: number): Row | null {
  if (!Number.isInteger(number) || number < 0)
    throw new TableError('The header row must be a whole number, or 0 for none.');
  if (number === 0) return null;
  const header = rows.find(row => row.number === number);
  if (!header)
    throw new TableError(`There are no headers on ${unit} ${number}: it is empty. Choose another header row.`);
  return header;
}

/** `top` is the header row, last, and the titles above it. */
async function partAtHeader(
  batches: AsyncGenerator<Row[]>,
  start: Grid,
  headerRow: number | undefined,
): Promise<{top: Row[]; below: AsyncIterable<Row[]>}> {
  const {rows} = start;
  while (rows.length < HEADER_SAMPLE_ROWS || (rows.at(-1)?.number ?? 0) < (headerRow ?? 0)) {
    const next = await batches.next();
    if (next.done) break;
    rows.push(...next.value);
  }
  if (rows.length === 0) throw new TableError('This file is empty: it has no headers and no records.');
  const header = headerRow === undefined ? findHeader(start) : chosenHeader(start, headerRow);
  const top = rows.splice(0, header ? rows.indexOf(header) + 1 : 0);
  async function* below(): AsyncGenerator<Row[]> {
    yield* batchesOf(rows);
    yield* batches;
  }
  return {top, below: below()};
}

function* leftOutWarnings(top: Row[], leftOut: LeftOutRow[], unit: Grid['unit']): Generator<string> {
  for (const [kind, ofKind] of Map.groupBy(leftOut, row => row.kind)) {
    const numbers = ofKind.flatMap(row => (row.isKept ? [] : row.number));
    if (numbers.length > 0) yield `${NOT_RECORDS} ${LEFT_OUT[kind].toLowerCase()}, on ${listed(unit, numbers)}.`;
  }
  if (!top[0] || top.length === 1) return;
  const above = top.map(row => row.number);
  const header = above.pop();
  const text = quoted(filledCells(top[0]).join(' '));
  yield `The headers are on ${unit} ${header}. Left out above them: ${listed(unit, above)}, beginning ${text}.`;
}

/** Goes through a file's rows to find its named columns and its records. Whatever is left out is named. */
export async function shapeTable(
  grid: StreamedGrid,
  {headerRow, keepRows = []}: ReadOptions,
  onProgress?: (rowCount: number) => void,
): Promise<Shape> {
  if (!keepRows.every(number => Number.isInteger(number) && number > 0))
    throw new TableError('The rows to keep must be given by their numbers, such as 2,41.');
  const {unit} = grid;
  const warnings: string[] = [];
  const start: Grid = {rows: [], unit, warnings: []};
  const {top, below} = await partAtHeader(withoutNuls(grid, warnings), start, headerRow);
  const header = top.at(-1) ?? null;

  const kept = new Set(keepRows);
  const leftOut: LeftOutRow[] = [];
  const skipped = new Set(top.keys());
  const use: ColumnUse = {filled: [], linked: new Set()};
  const uneven = header && unit === 'line' ? watchUnevenRows(header) : undefined;
  let rowCount = 0;
  for await (const judged of findNonRecords(top, below)) {
    for (const {row, kind} of judged) {
      const isKept = !kind || kept.has(row.number);
      if (kind) {
        // A copy, since a slice would keep all the text around it in memory.
        const text = structuredClone(filledCells(row).join(' · ').slice(0, 200).toWellFormed());
        leftOut.push({number: row.number, kind, text, isKept});
      }
      if (isKept) {
        noteUse(use, row);
        uneven?.see(row);
        rowCount++;
      } else skipped.add(skipped.size + rowCount);
    }
    onProgress?.(rowCount);
  }
  if (rowCount > MAX_RECORDS) throw tooManyRecords();

  warnings.push(...start.warnings, ...leftOutWarnings(top, leftOut, unit));
  if (rowCount === 0) warnings.push('This file has headers but no records.');
  warnings.push(...(uneven?.warnings() ?? []));
  const {columns, hiddenColumns, valuesOf} = findColumns(header, use, grid.hiddenColumns, warnings);
  async function* records(): AsyncGenerator<string[][]> {
    let index = 0;
    for await (const rows of withoutNuls(grid, [])) yield rows.filter(() => !skipped.has(index++)).map(valuesOf);
  }
  return {headerRow: header?.number ?? 0, columns, hiddenColumns, leftOut, warnings, rowCount, records};
}
