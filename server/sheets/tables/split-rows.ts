import {MAX_CELL_LENGTH, MAX_COLUMNS} from '../../../zero-schema/core/limits.ts';
import {isFilled, type Row, tooManyColumns} from './grid.ts';
import {TableError} from './table-error.ts';

export type Dialect = {
  separator: string | null;
  /** A space follows every separator, and belongs to it. */
  spaced: boolean;
};

/** `strayQuote`: a cell opened with a quote but was not quoted by the rules, so its extent is a guess. */
export type TextRow = Row & {strayQuote: boolean};

/** How far a text has been split, in whole rows. `hasMore` while the text is not the last of its file. */
export type Place = {at: number; line: number; afterBlank: boolean; hasMore: boolean};

export const startOfFile = (): Place => ({at: 0, line: 1, afterBlank: false, hasMore: false});

type Cell = {value: string; end: number; stray: boolean};

const [LF, CR, SPACE, QUOTE, EQUALS] = [10, 13, 32, 34, 61];
const TEXT_FORMULA = /="((?:[^"\r\n]|"")*)"/y;
const LINE_BREAK = /\r\n?|\n/g;

/** Exports write `="00123"` to make a spreadsheet keep the zeros. This is the text that it shows. */
function shownText(cell: string): string {
  if (cell.charCodeAt(0) !== EQUALS) return cell;
  TEXT_FORMULA.lastIndex = 0;
  const [whole, inside = ''] = TEXT_FORMULA.exec(cell) ?? [];
  return whole === cell ? inside.replaceAll('""', '"') : cell;
}

/**
 * Yields the rows of delimited text that hold anything. csv-parse takes several times as long on a large list, and in
 * its lenient mode an unclosed quote swallows the following rows without a word. It moves `place` on as it goes.
 */
export function* splitRows(text: string, {separator, spaced}: Dialect, place = startOfFile()): Generator<TextRow> {
  const separatorCode = separator?.charCodeAt(0) ?? -1;
  let {line} = place;

  const endsLine = (at: number): boolean =>
    at >= text.length || text.charCodeAt(at) === LF || text.charCodeAt(at) === CR;
  const endsCell = (at: number): boolean => text.charCodeAt(at) === separatorCode || endsLine(at);

  function afterSpaces(from: number): number {
    let at = from;
    while (separatorCode !== SPACE && text.charCodeAt(at) === SPACE) at++;
    return at;
  }

  function plainEnd(from: number): number {
    let at = from;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === separatorCode || code === LF || code === CR) break;
    }
    return at;
  }

  /** A separator between the quotes of `="1,5"` is part of the text. */
  function formulaEnd(from: number): number {
    TEXT_FORMULA.lastIndex = from;
    return TEXT_FORMULA.test(text) && endsCell(TEXT_FORMULA.lastIndex) ? TEXT_FORMULA.lastIndex : plainEnd(from);
  }

  /** `"Best" Fund` stays as typed; `"The "Best" Fund, Ltd"` loses its outer pair. */
  function strayCell(open: number, inner: number): Cell {
    let paired = false;
    let end = open + 1;
    for (; end < open + MAX_CELL_LENGTH && !endsLine(end) && !(paired && endsCell(end)); end++)
      if (text.charCodeAt(end) === QUOTE) paired = !paired;
    paired &&= endsCell(end);
    if (!paired) end = plainEnd(open);
    const wrapped = paired && text.charCodeAt(end - 1) === QUOTE && /[\s(\\]/.test(text.charAt(inner - 1));
    const value = wrapped ? text.slice(open + 1, end - 1).replaceAll('\\"', '"') : text.slice(open, end);
    return {value, end, stray: true};
  }

  /** Undefined if its closing quote may be in the text that is still to come. */
  function quotedCell(open: number): Cell | undefined {
    let close = text.indexOf('"', open + 1);
    while (close >= 0 && text.charCodeAt(close + 1) === QUOTE) close = text.indexOf('"', close + 2);
    if (close < 0 && place.hasMore) return undefined;
    const inside = text.slice(open + 1, Math.max(close, open + 1));
    const breaks = inside.match(LINE_BREAK)?.length ?? 0;
    const end = afterSpaces(close + 1);
    if (close >= 0 && endsCell(end)) {
      line += breaks;
      return {value: inside.replaceAll('""', '"'), end, stray: false};
    }
    if (close >= 0 && breaks === 0) return strayCell(open, close);
    throw new TableError(
      `The quote (") that opens a cell on line ${line} is not closed, so the lines after it would run into that cell. Close it or remove it.`,
    );
  }

  for (let {at, afterBlank} = place; at < text.length; ) {
    const row: TextRow = {number: line, cells: [], afterBlank, marked: true, strayQuote: false};
    do {
      if (spaced && row.cells.length > 0 && text.charCodeAt(at) === SPACE) at++;
      const first = afterSpaces(at);
      let value: string;
      if (text.charCodeAt(first) === QUOTE) {
        const cell = quotedCell(first);
        if (!cell) return;
        ({value, end: at} = cell);
        row.strayQuote ||= cell.stray;
      } else {
        const start = at;
        at = text.charCodeAt(first) === EQUALS ? formulaEnd(first) : plainEnd(first);
        value = text.slice(start, at);
        row.marked = false;
      }
      if (row.cells.length < MAX_COLUMNS) row.cells.push(shownText(value));
      else if (isFilled(value)) throw tooManyColumns(`line ${row.number}`);
    } while (text.charCodeAt(at++) === separatorCode);
    if (text.charCodeAt(at - 1) === CR && text.charCodeAt(at) === LF) at++;
    afterBlank = !row.cells.some(isFilled);
    place.at = at;
    place.line = ++line;
    place.afterBlank = afterBlank;
    if (!afterBlank) yield row;
  }
}
