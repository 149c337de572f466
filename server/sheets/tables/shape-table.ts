import {MAX_COLUMNS, MAX_RECORDS} from '../../../zero-schema/core/limits.ts';
import {
  LEFT_OUT,
  type LeftOutRow,
  NOT_RECORDS,
  type ReadOptions,
  type TableReading,
} from '../../../zero-schema/sheets/tables/reading.ts';
import {findHeader} from './find-header.ts';
import {filledCells, type Grid, isFilled, type Row, tooManyColumns, tooManyRecords} from './grid.ts';
import {isWebsite} from './guess-columns.ts';
import {findNonRecords} from './non-records.ts';
import {listed, quoted} from './phrases.ts';
import {TableError} from './table-error.ts';
import {unevenRowWarnings} from './uneven-rows.ts';

type Shaped = Pick<TableReading, 'headerRow' | 'columns' | 'hiddenColumns' | 'leftOut' | 'warnings'> & {
  rows: string[][];
};

/** Postgres cannot store NUL in text, so it is the one character that is not kept. */
function removeNuls(grid: Grid): void {
  const affected = grid.rows.filter(row => row.cells.some(cell => cell.includes('\0')));
  if (affected.length === 0) return;
  for (const row of affected) row.cells = row.cells.map(cell => cell.replaceAll('\0', ''));
  grid.rows = grid.rows.filter(row => row.cells.some(isFilled));
  const places = listed(
    grid.unit,
    affected.map(row => row.number),
  );
  grid.warnings.push(`NUL characters, which cannot be stored, were removed from ${places}.`);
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

/** Appends a column for each one whose links hide their address behind other words. It holds the plain ones too. */
function addLinkColumns(header: string[], records: Row[], width: number, warnings: string[]): number {
  const linked = [...new Set(records.flatMap(row => [...(row.links?.keys() ?? [])]))].sort((a, b) => a - b);
  for (const [offset, index] of linked.entries()) {
    const source = header[index] || `Column ${index + 1}`;
    header[width + offset] = `${source} link`;
    for (const {cells, links} of records) {
      const text = cells[index] ?? '';
      cells[width + offset] = links?.get(index) ?? (isWebsite(text) ? text : '');
    }
    warnings.push(`The links behind the text of ${quoted(source)} were put in a column of their own.`);
  }
  return width + linked.length;
}

function uniqueNames(given: string[], headed: boolean, warnings: string[]): string[] {
  const taken = new Set(given);
  const seen = new Set<string>();
  const invented: string[] = [];
  const renamed: string[] = [];
  const names = given.map((header, index) => {
    if (header !== '' && !seen.has(header)) {
      seen.add(header);
      return header;
    }
    const base = header || `Column ${index + 1}`;
    let name = base;
    for (let copy = 2; taken.has(name); copy++) name = `${base} (${copy})`;
    taken.add(name);
    (header ? renamed : invented).push(quoted(name));
    return name;
  });
  if (headed && invented.length > 0)
    warnings.push(`Values with no header were kept, in ${listed('column', invented)}.`);
  if (renamed.length > 0) warnings.push(`Repeated headers were numbered: see ${listed('column', renamed)}.`);
  return names;
}

/** Parts the rows from `start` on into records and the rest, and says what was left out. */
function sortOut(grid: Grid, start: number, keepRows: readonly number[]): {records: Row[]; leftOut: LeftOutRow[]} {
  if (!keepRows.every(number => Number.isInteger(number) && number > 0))
    throw new TableError('The rows to keep must be given by their numbers, such as 2,41.');
  const [rows, kept] = [grid.rows.slice(start), new Set(keepRows)];
  const found = findNonRecords(grid.rows.slice(0, start), rows);
  const leftOut = rows.flatMap(row => {
    const kind = found.get(row);
    const text = kind && filledCells(row).join(' · ').slice(0, 200).toWellFormed();
    return kind && text ? {number: row.number, kind, text, isKept: kept.has(row.number)} : [];
  });
  for (const [kind, ofKind] of Map.groupBy(leftOut, row => row.kind)) {
    const numbers = ofKind.flatMap(row => (row.isKept ? [] : row.number));
    if (numbers.length > 0)
      grid.warnings.push(`${NOT_RECORDS} ${LEFT_OUT[kind].toLowerCase()}, on ${listed(grid.unit, numbers)}.`);
  }
  return {records: rows.filter(row => !found.has(row) || kept.has(row.number)), leftOut};
}

/** Turns a file's rows into named columns and records of equal length. Whatever is left out is named. */
export function shapeTable(grid: Grid, {headerRow, keepRows = []}: ReadOptions): Shaped {
  removeNuls(grid);
  const {unit, warnings} = grid;
  if (grid.rows.length === 0) throw new TableError('This file is empty: it has no headers and no records.');

  const header = headerRow === undefined ? findHeader(grid) : chosenHeader(grid, headerRow);
  const headerIndex = header ? grid.rows.indexOf(header) : -1;
  const {records, leftOut} = sortOut(grid, headerIndex + 1, keepRows);
  if (records.length > MAX_RECORDS) throw tooManyRecords();
  if (header && grid.rows[0] && headerIndex > 0) {
    const above = listed(
      unit,
      grid.rows.slice(0, headerIndex).map(row => row.number),
    );
    const text = quoted(filledCells(grid.rows[0]).join(' '));
    warnings.push(`The headers are on ${unit} ${header.number}. Left out above them: ${above}, beginning ${text}.`);
  }
  if (records.length === 0) warnings.push('This file has headers but no records.');
  if (header && unit === 'line') warnings.push(...unevenRowWarnings(header, records));

  const headers = header?.cells.map(cell => cell.trim()) ?? [];
  const widest = records.reduce((most, row) => Math.max(most, row.cells.length), headers.length);
  const width = addLinkColumns(headers, records, widest, warnings);
  const used = [...Array(width).keys()].filter(
    index => headers[index] || records.some(row => isFilled(row.cells[index])),
  );
  if (used.length > MAX_COLUMNS) throw tooManyColumns('this worksheet, counting its links');

  const columns = uniqueNames(
    used.map(index => headers[index] ?? ''),
    header !== null,
    warnings,
  );
  const complete = used.length === widest && width === widest;
  const rows = records.map(({cells}) =>
    complete && cells.length === width ? cells : used.map(index => cells[index] ?? ''),
  );
  const hiddenColumns = columns.filter((_, at) => (used[at] ?? 0) < widest && grid.hiddenColumns?.has(used[at] ?? 0));
  return {headerRow: header?.number ?? 0, columns, hiddenColumns, leftOut, rows, warnings};
}
