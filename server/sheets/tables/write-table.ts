import type {FileFormat} from '../../../zero-schema/sheets/export/format.ts';
import {safeFileName} from '../../core/http/download.ts';
import {type Chunks, madeWhole} from './made-whole.ts';
import {cellWriter, writeCsv} from './write-csv.ts';
import {parsedPages, type StoredRows, writeStoredCsv} from './write-stored-csv.ts';
import {mayOutgrowWorkbook, writeXlsx} from './write-xlsx.ts';

export type PagedTable = {
  headers: string[];
  pages: AsyncIterable<string[][]> | StoredRows;
  /** A quick count that the rows will not exceed. */
  mostRows(): Promise<number>;
};

export type WrittenFile = {
  fileName: string;
  contentType: string;
  chunks: Chunks;
  /** How many cells were given an apostrophe. Only a guarded CSV has any. */
  marked: number;
};

const CONTENT_TYPES = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

export async function writeTable(
  name: string,
  {headers, pages, mostRows}: PagedTable,
  {format = 'csv', style}: FileFormat,
): Promise<WrittenFile> {
  const file = {fileName: `${safeFileName(name)}.${format}`, contentType: CONTENT_TYPES[format], marked: 0};
  if (format === 'xlsx') {
    const mayNotFit = mayOutgrowWorkbook(await mostRows(), headers.length);
    const chunks = writeXlsx(headers, 'columnIds' in pages ? parsedPages(pages) : pages, name);
    // A refusal can be explained only before the first byte.
    return {...file, chunks: mayNotFit ? await madeWhole(chunks) : chunks};
  }
  const write = cellWriter(style, () => void file.marked++);
  const csv = 'columnIds' in pages ? writeStoredCsv(headers, pages, write) : writeCsv(headers, pages, write);
  // The count of marked cells goes ahead of the file.
  const chunks = style === 'exact' ? csv : await madeWhole(csv);
  return {...file, chunks};
}
