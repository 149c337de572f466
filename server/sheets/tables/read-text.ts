import {decodeParts, guessEncodingOf} from '../../../connectors/extractors/decode-text.ts';
import {NO_SEPARATOR, type ReadOptions} from '../../../zero-schema/sheets/tables/reading.ts';
import {checkRow, type Row, type StreamedGrid} from './grid.ts';
import {guessSeparator, isSpaced} from './guess-dialect.ts';
import {refuseOtherText} from './other-formats.ts';
import {listed} from './phrases.ts';
import type {Dialect} from './split-rows.ts';
import {streamRows, wholeLines} from './stream-rows.ts';
import {TableError} from './table-error.ts';
import type {TableFile} from './table-file.ts';

export type TextGrid = StreamedGrid & {separator: string | null; encoding: string};

/** In characters: more than a row that is within a sheet's limits can have. */
const LONGEST_ROW = 64 * 2 ** 20;
/** The dialect is judged by the first rows, as far as they lie within this many characters. */
const OPENING = 2 * 2 ** 20;

const SEP_LINE = /^("?)sep=([^\r\n"])\1[,;\t]*(?=[\r\n]|$)/i;
const OPENING_FENCE = /^(\s*)```[\w-]*[ \t]*(?=[\r\n])/;
const CLOSING_FENCE = /(?<=^|[\r\n])```\s*$/;
const MARKDOWN_RULE = /^\s*:?-+:?\s*$/;

/** Blanks a code fence copied from a chat along with the table. Line numbers stay as they were. */
async function* withoutFence(stretches: AsyncIterable<string>): AsyncGenerator<string> {
  let isFenced: boolean | undefined;
  let closing = '';
  for await (const stretch of stretches) {
    let text = closing + stretch;
    if (isFenced === undefined && text.trim() !== '') {
      isFenced = OPENING_FENCE.test(text);
      text = text.replace(OPENING_FENCE, '$1');
    }
    closing = (isFenced && CLOSING_FENCE.exec(text)?.[0]) || '';
    yield text.slice(0, text.length - closing.length);
  }
}

async function* withoutSepLine(stretches: AsyncIterable<string>): AsyncGenerator<string> {
  let isFirst = true;
  for await (const stretch of stretches) {
    yield isFirst ? stretch.replace(SEP_LINE, '') : stretch;
    isFirst = false;
  }
}

async function openingOf(texts: AsyncIterable<string>, length: number): Promise<string> {
  let opening = '';
  for await (const text of texts) {
    opening += text;
    if (opening.length >= length) break;
  }
  return opening;
}

function checkedSeparator(separator: string): string | null {
  if (separator === NO_SEPARATOR) return null;
  if (/^[^"\r\n]$/.test(separator)) return separator;
  throw new TableError('A separator must be one character, and not a quote or a line break.');
}

/** A Markdown table has a rule under its headers, and padding that is no part of the values. */
async function* tidyMarkdown(batches: AsyncIterable<Row[]>): AsyncGenerator<Row[]> {
  let isMarkdown: boolean | undefined;
  const rows: Row[] = [];
  for await (const batch of batches) {
    rows.push(...batch);
    if (isMarkdown === undefined) {
      const rule = rows[1]?.cells.filter(cell => cell !== '');
      if (!rule) continue;
      isMarkdown = rule.every(cell => MARKDOWN_RULE.test(cell)) && rule.join('').includes('---');
      if (isMarkdown) rows.splice(1, 1);
    }
    if (isMarkdown) for (const row of rows) row.cells = row.cells.map(cell => cell.trim());
    yield rows.splice(0);
  }
  yield rows;
}

/** With `isHead`, the file is only the start of another, and the row that it cuts short is left out. */
export async function readText(file: TableFile, options: ReadOptions, isHead = false): Promise<TextGrid> {
  const encoding = options.encoding ?? (await guessEncodingOf(file.bytes()));
  const isGuess = !options.encoding && !encoding.startsWith('UTF');
  const seen = {accents: false, damage: false};
  async function* lines(): AsyncGenerator<string> {
    for await (const text of wholeLines(decodeParts(file.bytes(), encoding), LONGEST_ROW)) {
      seen.accents ||= isGuess && /[\u0080-\uffff]/.test(text);
      seen.damage ||= text.includes('\uFFFD');
      if (!isHead || /[\r\n]$/.test(text)) yield text;
    }
  }

  refuseOtherText(await openingOf(decodeParts(file.bytes(), encoding), 2000));
  const unfenced = await openingOf(withoutFence(lines()), OPENING);
  const opening = unfenced.replace(SEP_LINE, '');
  const given = options.separator ?? SEP_LINE.exec(unfenced)?.[2];
  const doubts: string[] = [];
  const separator = given === undefined ? guessSeparator(opening, doubts) : checkedSeparator(given);
  const dialect: Dialect = {separator, spaced: separator !== null && isSpaced(opening, separator)};

  async function* checkedRows(strays: number[]): AsyncGenerator<Row[]> {
    let count = 0;
    try {
      for await (const rows of streamRows(withoutSepLine(withoutFence(lines())), dialect, LONGEST_ROW)) {
        for (const row of rows) {
          checkRow(row, count++, 'line');
          if (row.strayQuote) strays.push(row.number);
        }
        yield rows;
      }
    } catch (error) {
      // A head may end inside a quoted cell. A fault that is real is met again in the whole file.
      if (!(isHead && error instanceof TableError)) throw error;
    }
  }

  async function* batches(warnings: string[]): AsyncGenerator<Row[]> {
    const [strays, damaged]: [number[], number[]] = [[], []];
    for await (const rows of separator === '|' ? tidyMarkdown(checkedRows(strays)) : checkedRows(strays)) {
      if (seen.damage)
        for (const {number, cells} of rows) if (cells.some(cell => cell.includes('\uFFFD'))) damaged.push(number);
      yield rows;
    }
    if (seen.accents)
      warnings.push(
        `The encoding, ${encoding}, is a guess. If accented letters look wrong, choose another, such as UTF-8.`,
      );
    warnings.push(...doubts);
    if (strays.length > 0)
      warnings.push(`Stray quotes on ${listed('line', strays)} were kept as text. Check those cells.`);
    if (damaged.length > 0) {
      warnings.push(
        `Some characters on ${listed('line', damaged)} are unreadable (\uFFFD) in ${encoding}. Try another encoding.`,
      );
    }
  }
  return {unit: 'line', separator, encoding, batches};
}
