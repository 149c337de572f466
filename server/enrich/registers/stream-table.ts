import {isAscii} from 'node:buffer';
import {decodeParts, decodeText} from '../../../connectors/extractors/decode-text.ts';
import {knownLayout} from '../../../connectors/extractors/registers/layout.ts';
import {MAX_WHOLE_FILE_BYTES} from '../../../zero-schema/core/limits.ts';
import {batchesOf, type Row} from '../../sheets/tables/grid.ts';
import {refuseOtherFiles} from '../../sheets/tables/other-formats.ts';
import {readTable} from '../../sheets/tables/read-table.ts';
import {readText} from '../../sheets/tables/read-text.ts';
import {shapeTable} from '../../sheets/tables/shape-table.ts';
import {streamRows, wholeLines} from '../../sheets/tables/stream-rows.ts';
import {TableError} from '../../sheets/tables/table-error.ts';
import {fileInMemory, firstBytes} from '../../sheets/tables/table-file.ts';
import {type Bytes, isWorkbook, peek, unpacked} from './unpack.ts';

/** A table whose rows come a few at a time. */
export type StreamedTable = {columns: string[]; batches: AsyncIterable<string[][]> | Iterable<string[][]>};

const HEAD_BYTES = 256 * 1024;
const LONGEST_ROW = 2 * 1024 * 1024;
const LINE_BREAK = /\r\n?|\n/g;

/** A register comes only once, so an encoding that was guessed from its start cannot be guessed again. */
async function* decoded(bytes: Bytes, encoding: string, isGuess: boolean): AsyncGenerator<string> {
  for await (const text of decodeParts(bytes, encoding)) {
    if (isGuess && text.includes('\ufffd'))
      throw new TableError(`Some of it is not ${encoding}. Load it again, and choose its encoding.`);
    yield text.replaceAll('\ufeff', '');
  }
}

/** The Charity Commission quotes nothing, so a quote is text, and a line break in a cell leaves its row short. */
async function* unquotedRows(texts: AsyncIterable<string>, width: number): AsyncGenerator<string[][]> {
  let held: string[] = [];
  let isHeader = true;
  for await (const text of texts) {
    const rows: string[][] = [];
    for (const line of text.split(LINE_BREAK).filter(Boolean)) {
      const [first = '', ...cells] = line.split('\t');
      if (held.length + cells.length > width && held.length > 0) rows.push(held.splice(0));
      held.push(held.length > 0 ? `${held.pop()}\n${first}`.slice(0, LONGEST_ROW) : first, ...cells.slice(0, width));
      if (held.length < width) continue;
      if (!isHeader) rows.push(held);
      [held, isHeader] = [[], false];
    }
    yield rows;
  }
  if (held.length > 1) yield [held];
}

function distinctHeaders(cells: readonly string[]): string[] {
  const seen = new Set<string>();
  return cells.map((cell, at) => {
    const header = cell.replaceAll('\0', '').trim().slice(0, 150).toWellFormed() || `Column ${at + 1}`;
    const name = seen.has(header.toLowerCase()) ? `${header} (${at + 1})` : header;
    seen.add(name.toLowerCase());
    return name;
  });
}

async function streamText(bytes: Bytes, chosen?: string): Promise<StreamedTable> {
  const {head: start, isWhole, all} = await peek(bytes, HEAD_BYTES);
  const head = start.subarray(0, HEAD_BYTES);
  refuseOtherFiles(head);
  // Registers are published in UTF-8, and a start without accents cannot show otherwise.
  const {text, encoding} = decodeText(head, chosen ?? (isAscii(head) ? 'UTF-8' : undefined));
  const tabbed = distinctHeaders(text.split(LINE_BREAK, 1)[0]?.split('\t') ?? []);
  const lines = wholeLines(decoded(all, encoding, !chosen), LONGEST_ROW);
  if (knownLayout(tabbed)?.known === 'ccew') return {columns: tabbed, batches: unquotedRows(lines, tabbed.length)};

  const grid = await readText(fileInMemory(head), {encoding}, !isWhole);
  const {headerRow} = await shapeTable(grid, {});
  let header: Row | undefined;
  for await (const rows of grid.batches([])) header ??= rows.find(({number}) => number >= headerRow);
  if (!header) throw new TableError('This file has no rows.');
  async function* batches(headerLine: number): AsyncGenerator<string[][]> {
    for await (const rows of streamRows(lines, {separator: grid.separator, spaced: false}, LONGEST_ROW))
      yield rows.flatMap(({number, cells}) => (number > headerLine ? [cells] : []));
  }
  return {columns: distinctHeaders(header.cells), batches: batches(header.number)};
}

/** Reads CSV or TSV of any size, plain or in a zip or gzip file. A workbook is read whole, within a sheet's limits. */
export async function streamTable(bytes: Bytes, encoding?: string): Promise<StreamedTable> {
  const {head, all} = await peek(bytes, 50);
  if (!isWorkbook(head)) return streamText(unpacked(head, all), encoding);
  const {columns, rows} = await readTable(await firstBytes(all, MAX_WHOLE_FILE_BYTES + 1));
  return {columns: distinctHeaders(columns), batches: batchesOf(rows)};
}
