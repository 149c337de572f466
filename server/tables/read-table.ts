import {MAX_UPLOAD_BYTES} from '../../zero-schema/tables/limits.ts';
import type {ReadOptions, TableReading} from '../../zero-schema/tables/reading.ts';
import type {Grid} from './grid.ts';
import {guessColumns} from './guess-columns.ts';
import {isZip, refuseOtherFiles} from './other-formats.ts';
import {megabytes} from './phrases.ts';
import {readText} from './read-text.ts';
import {shapeTable} from './shape-table.ts';
import {TableError} from './table-error.ts';

type Source = Pick<TableReading, 'format' | 'separator' | 'encoding' | 'worksheet' | 'worksheets'>;

async function readGrid(bytes: Uint8Array, options: ReadOptions): Promise<Grid & Source> {
  if (!isZip(bytes)) return {format: 'text', worksheet: null, worksheets: [], ...readText(bytes, options)};
  // Loaded on demand: exceljs takes longer to load than most CSV files take to read.
  const {readWorkbook} = await import('./read-workbook.ts');
  return {format: 'xlsx', separator: null, encoding: null, ...(await readWorkbook(bytes, options.worksheet))};
}

/** Reads CSV, TSV, pasted text or XLSX, told apart by content. Throws a TableError that names the cause. */
export async function readTable(
  bytes: Uint8Array,
  options: ReadOptions = {},
): Promise<TableReading & {rows: string[][]}> {
  if (bytes.length > MAX_UPLOAD_BYTES) {
    throw new TableError(
      `This file is ${megabytes(bytes.length)}, and the limit is ${megabytes(MAX_UPLOAD_BYTES)}. Split it into parts.`,
    );
  }
  refuseOtherFiles(bytes);
  const grid = await readGrid(bytes, options);
  const {format, separator, encoding, worksheet, worksheets} = grid;
  const {headerRow, columns, rows, warnings} = shapeTable(grid, options.headerRow);
  return {
    format,
    separator,
    encoding,
    headerRow,
    worksheet,
    worksheets,
    columns,
    ...guessColumns(columns, rows),
    warnings,
    rows,
  };
}
