import {isAscii} from 'node:buffer';
import {decodeText, partDecoder} from '../../../connectors/extractors/decode-text.ts';
import {knownLayout} from '../../../connectors/extractors/registers/layout.ts';
import {MAX_UPLOAD_BYTES} from '../../../zero-schema/core/limits.ts';
import {figure} from '../../../zero-schema/core/words.ts';
import {refuseOtherFiles} from '../../sheets/tables/other-formats.ts';
import {readTable} from '../../sheets/tables/read-table.ts';
import {readText} from '../../sheets/tables/read-text.ts';
import {shapeTable} from '../../sheets/tables/shape-table.ts';
import {splitRows, type TextRow} from '../../sheets/tables/split-rows.ts';
import {TableError} from '../../sheets/tables/table-error.ts';
import {type Bytes, isWorkbook, peek, unpacked} from './unpack.ts';

/** A table whose rows come a few at a time. */
export type StreamedTable = {columns: string[]; batches: AsyncIterable<string[][]> | Iterable<string[][]>};

const HEAD_BYTES = 256 * 1024;
const LONGEST_ROW = 2 * 1024 * 1024;
const LINE_BREAK = /\r\n?|\n/g;

/** Stretches of text that end where a line does. */
async function* stretches(bytes: Bytes, encoding: string, isGuess: boolean): AsyncGenerator<string> {
  const decoder = partDecoder(encoding);
  let text = '';
  for await (const part of bytes) {
    for (let start = 0; start < part.length; start += HEAD_BYTES) {
      text += decoder.write(Buffer.from(part.subarray(start, start + HEAD_BYTES))).replaceAll('\ufeff', '');
      if (isGuess && text.includes('\ufffd'))
        throw new TableError(`Some of it is not ${encoding}. Load it again, and choose its encoding.`);
      const end = text.lastIndexOf('\n') + 1 || text.lastIndexOf('\r', text.length - 2) + 1;
      if (end === 0 && text.length > LONGEST_ROW) throw new TableError('This file has a line of more than 2 MB.');
      if (end > 0) yield text.slice(0, end);
      text = text.slice(end);
    }
  }
  yield text + (decoder.end() ?? '');
}

/** A stretch may end inside a quoted cell, whose row is then read again with the next. */
async function* quotedRows(texts: AsyncIterable<string>, separator: string | null): AsyncGenerator<TextRow[]> {
  let [held, linesBefore] = ['', 0];
  let fault: TableError | undefined;
  for await (const stretch of texts) {
    const text = held + stretch;
    const starts = [0, ...[...text.matchAll(LINE_BREAK)].map(({index, 0: mark}) => index + mark.length)];
    const rows: TextRow[] = [];
    let linesRead = starts.length - 1;
    [held, fault] = ['', undefined];
    try {
      for (const row of splitRows(text, {separator, spaced: false})) rows.push(row);
    } catch (error) {
      if (!(error instanceof TableError)) throw error;
      fault = new TableError(error.message.replace(/(?<=line )\d+/, line => figure(Number(line) + linesBefore)));
      linesRead = (rows.pop()?.number ?? 1) - 1;
      held = text.slice(starts[linesRead]);
      if (held.length > LONGEST_ROW) throw fault;
    }
    for (const row of rows) row.number += linesBefore;
    linesBefore += linesRead;
    yield rows;
  }
  if (fault) throw fault;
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
  if (knownLayout(tabbed)?.known === 'ccew')
    return {columns: tabbed, batches: unquotedRows(stretches(all, encoding, !chosen), tabbed.length)};

  const grid = readText(head, {encoding}, !isWhole);
  const lines = grid.rows.map(({number, cells}) => ({number, cells: [...cells]}));
  const {headerRow} = shapeTable(grid, {});
  const header = lines.find(({number}) => number === headerRow) ?? lines[0];
  if (!header) throw new TableError('This file has no rows.');
  async function* batches(): AsyncGenerator<string[][]> {
    for await (const rows of quotedRows(stretches(all, encoding, !chosen), grid.separator))
      yield rows.flatMap(({number, cells}) => (number > (header?.number ?? 0) ? [cells] : []));
  }
  return {columns: distinctHeaders(header.cells), batches: batches()};
}

/** Reads CSV or TSV of any size, plain or in a zip or gzip file. A workbook is read whole, within a sheet's limits. */
export async function streamTable(bytes: Bytes, encoding?: string): Promise<StreamedTable> {
  const {head, all} = await peek(bytes, 50);
  if (!isWorkbook(head)) return streamText(unpacked(head, all), encoding);
  const {columns, rows} = await readTable((await peek(all, MAX_UPLOAD_BYTES + 1)).head);
  const batches = Array.from({length: Math.ceil(rows.length / 2000)}, (_, at) =>
    rows.slice(at * 2000, (at + 1) * 2000),
  );
  return {columns: distinctHeaders(columns), batches};
}
