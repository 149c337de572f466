import type {FileFormat} from '../../../zero-schema/sheets/export/format.ts';
import {safeFileName} from '../../core/http/download.ts';
import {countMarked, writeCsv} from './write-csv.ts';
import {writeXlsx} from './write-xlsx.ts';

export type PagedTable = {headers: string[]; pages: AsyncIterable<string[][]>};

export type WrittenFile = {
  fileName: string;
  contentType: string;
  chunks: AsyncIterable<string | Uint8Array>;
  /** How many cells were given an apostrophe. Only a guarded CSV has any. */
  marked: number;
};

const CONTENT_TYPES = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

/** The file is written whole before any of it is handed on, because its count goes ahead of it. */
async function guardedCsv({headers, pages}: PagedTable): Promise<Pick<WrittenFile, 'chunks' | 'marked'>> {
  let marked = countMarked([headers]);
  async function* counted(): AsyncGenerator<string[][]> {
    for await (const rows of pages) {
      marked += countMarked(rows);
      yield rows;
    }
  }
  const written: Buffer[] = [];
  for await (const text of writeCsv(headers, counted(), 'safe')) written.push(Buffer.from(text));
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield* written;
  }
  return {chunks: chunks(), marked};
}

export async function writeTable(
  name: string,
  table: PagedTable,
  {format = 'csv', style}: FileFormat,
): Promise<WrittenFile> {
  const {headers, pages} = table;
  const file = {fileName: `${safeFileName(name)}.${format}`, contentType: CONTENT_TYPES[format], marked: 0};
  if (format === 'xlsx') return {...file, chunks: writeXlsx(headers, pages, name)};
  if (style === 'exact') return {...file, chunks: writeCsv(headers, pages, style)};
  return {...file, ...(await guardedCsv(table))};
}
