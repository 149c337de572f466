import {MAX_UPLOAD_BYTES} from '../../../zero-schema/core/limits.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {ReadOptions, TableReading} from '../../../zero-schema/sheets/tables/reading.ts';
import type {Grid} from './grid.ts';
import {guessColumns} from './guess-columns.ts';
import {isZip, refuseOtherFiles} from './other-formats.ts';
import {megabytes} from './phrases.ts';
import {readText} from './read-text.ts';
import {shapeTable} from './shape-table.ts';
import {TableError} from './table-error.ts';

type Source = Pick<TableReading, 'format' | 'separator' | 'encoding' | 'worksheet' | 'worksheets'>;

export type Table = TableReading & {rows: string[][]};

/** Fewer rows than this are too few to guess from. */
const LEAST_HEAD_ROWS = 20;

const textGrid = (...file: Parameters<typeof readText>): Grid & Source => ({
  format: 'text',
  worksheet: null,
  worksheets: [],
  ...readText(...file),
});

async function workbookGrid(bytes: Uint8Array, options: ReadOptions): Promise<Grid & Source> {
  // Loaded on demand: exceljs takes longer to load than most CSV files take to read.
  const {readWorkbook} = await import('./read-workbook.ts');
  return {format: 'xlsx', separator: null, encoding: null, ...(await readWorkbook(bytes, options.worksheet))};
}

function tableOf(grid: Grid & Source, options: ReadOptions): Table {
  const {format, separator, encoding, worksheet, worksheets} = grid;
  const {headerRow, columns, hiddenColumns, leftOut, rows, warnings} = shapeTable(grid, options);
  return {
    format,
    separator,
    encoding,
    headerRow,
    worksheet,
    worksheets,
    columns,
    hiddenColumns,
    leftOut,
    ...guessColumns(columns, rows),
    warnings,
    rows,
  };
}

/** Reads CSV, TSV, pasted text or XLSX, told apart by content. Throws a Refusal that names the cause. */
export async function readTable(bytes: Uint8Array, options: ReadOptions = {}): Promise<Table> {
  if (bytes.length > MAX_UPLOAD_BYTES) {
    throw new TableError(
      `This file is ${megabytes(bytes.length)}, and the limit is ${megabytes(MAX_UPLOAD_BYTES)}. Split it into parts.`,
    );
  }
  refuseOtherFiles(bytes);
  return tableOf(isZip(bytes) ? await workbookGrid(bytes, options) : textGrid(bytes, options), options);
}

/** The table that a text file's first bytes hold. Undefined if anything is in doubt, which only the whole can settle. */
export function readHead(head: Uint8Array, options: ReadOptions = {}): Table | undefined {
  if (isZip(head)) return undefined;
  try {
    refuseOtherFiles(head);
    const table = tableOf(textGrid(head, options, true), options);
    return table.warnings.length === 0 && table.rows.length >= LEAST_HEAD_ROWS ? table : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
