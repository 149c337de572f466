import {MAX_UPLOAD_BYTES, MAX_WHOLE_FILE_BYTES} from '../../../zero-schema/core/limits.ts';
import type {ReadOptions, TableReading} from '../../../zero-schema/sheets/tables/reading.ts';
import {batchesOf, type Row, type StreamedGrid} from './grid.ts';
import {guessColumns, sampleRows} from './guess-columns.ts';
import {isZip, refuseOtherFiles} from './other-formats.ts';
import {megabytes} from './phrases.ts';
import {readText} from './read-text.ts';
import {shapeTable} from './shape-table.ts';
import {TableError} from './table-error.ts';
import {fileInMemory, firstBytes, type TableFile} from './table-file.ts';

type Source = Pick<TableReading, 'format' | 'separator' | 'encoding' | 'worksheet' | 'worksheets'>;

export type Table = TableReading & {rows: string[][]};

export type Scan = {
  /** The file is only the start of a text file. */
  isHead?: boolean;
  /** Told how many records have been read so far. Each is gone through twice, and counts as half each time. */
  onProgress?(rowCount: number): void;
  /** Given the records in order, some at a time, and only once the whole file is known to be readable. */
  onRows?(rows: string[][]): unknown;
};

const SIGNATURE_BYTES = 16;

async function workbookGrid(file: TableFile, options: ReadOptions): Promise<StreamedGrid & Source> {
  if (file.size > MAX_WHOLE_FILE_BYTES) {
    throw new TableError(
      `This workbook is larger than the limit of ${megabytes(MAX_WHOLE_FILE_BYTES)}. Save the list as CSV, which may be larger.`,
    );
  }
  // Loaded on demand: exceljs takes longer to load than most CSV files take to read.
  const {readWorkbook} = await import('./read-workbook.ts');
  const {rows, warnings, ...sheet} = await readWorkbook(await firstBytes(file.bytes(), file.size), options.worksheet);
  function* batches(noted: string[]): Generator<Row[]> {
    noted.push(...warnings);
    yield* batchesOf(rows);
  }
  return {format: 'xlsx', separator: null, encoding: null, ...sheet, batches};
}

async function gridOf(file: TableFile, options: ReadOptions, isHead?: boolean): Promise<StreamedGrid & Source> {
  if (file.size > MAX_UPLOAD_BYTES) {
    throw new TableError(
      `This file is ${megabytes(file.size)}, and the limit is ${megabytes(MAX_UPLOAD_BYTES)}. Split it into parts.`,
    );
  }
  const signature = await firstBytes(file.bytes(), SIGNATURE_BYTES);
  refuseOtherFiles(signature);
  if (isZip(signature)) return workbookGrid(file, options);
  return {format: 'text', worksheet: null, worksheets: [], ...(await readText(file, options, isHead))};
}

/**
 * Reads CSV, TSV, pasted text or XLSX, told apart by content. Text is never whole in memory: it is gone through once
 * for its shape, and again for its records. Throws a Refusal that names the cause.
 */
export async function scanTable(
  file: TableFile,
  options: ReadOptions,
  {isHead, onProgress, onRows}: Scan = {},
): Promise<TableReading> {
  const grid = await gridOf(file, options, isHead);
  const {format, separator, encoding, worksheet, worksheets} = grid;
  const report = (halves: number): void => onProgress?.(Math.floor(halves / 2));
  const {headerRow, rowCount, records, warnings, ...shape} = await shapeTable(grid, options, report);
  let given = 0;
  const sample = sampleRows(rowCount);
  for await (const rows of records()) {
    rows.forEach(sample.see);
    await onRows?.(rows);
    given += rows.length;
    report(rowCount + given);
  }
  const guessed = guessColumns(shape.columns, sample.spread, sample.first);
  return {format, separator, encoding, headerRow, worksheet, worksheets, ...shape, ...guessed, warnings};
}

/** For a table that is small enough to hold. */
export async function readTable(bytes: Uint8Array, options: ReadOptions = {}, isHead = false): Promise<Table> {
  const rows: string[][] = [];
  return {...(await scanTable(fileInMemory(bytes), options, {isHead, onRows: some => rows.push(...some)})), rows};
}
