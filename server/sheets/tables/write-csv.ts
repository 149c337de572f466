export type CsvStyle = 'safe' | 'exact';

/** Tells Excel, and Winnow itself, that the file is UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF';
/** Spreadsheets skip leading white space, and some take the full-width signs too. */
const FORMULA_START = /^[\t\r\n]|^[\s\p{Cc}]*[=+\-@＝＋－＠]/u;
const NEGATIVE_NUMBER = /^-(?:\d+(?:[.,]\d+)*|\.\d+)(?:e[+-]?\d+)?%?$/i;
/** Where lists are split at semicolons or tabs, Excel ignores the quotes of a comma file and starts a cell there. */
const INNER_FORMULA_START = /([;\t\r\n])(?=[ "]*(?:[=@＝＠]|[+\-＋－][^;\t\r\n]*[(|!]))/g;
const [RISKY_START, RISKY_ANYWHERE] = [/[\s\p{Cc}=+\-@＝＋－＠]/u.source, /[",;|\t\r\n]/.source];
const NEEDS_CARE = new RegExp(`^${RISKY_START}|${RISKY_ANYWHERE}`, 'u');
const COULD_RUN = new RegExp(`^${RISKY_START}|[;\\t\\r\\n]`, 'u');

/** Control characters that stand for the comma and the two halves of CRLF in rows that arrive as one text. */
export const [CELL_END, ROW_END] = ['\x1F', '\x1E\x1D'];
const [FIRST_MARK, LAST_MARK] = [0x1d, 0x1f];
const UNMARKED = Buffer.from('\n\r,');
const MARK = '[\\x1D-\\x1F]';
const NEXT_TO_NEED_CARE = new RegExp(`${MARK}(?!${MARK})${RISKY_START}|${RISKY_ANYWHERE}`, 'gu');

const quote = (cell: string): string => `"${cell.includes('"') ? cell.replaceAll('"', '""') : cell}"`;

/** A cell's text as a safe CSV holds it. */
export function inertText(cell: string): string {
  if (NEGATIVE_NUMBER.test(cell)) return cell;
  const inert = cell.replace(INNER_FORMULA_START, "$1'");
  return FORMULA_START.test(cell) ? `'${inert}` : inert;
}

function safeCell(cell: string): string {
  if (!NEEDS_CARE.test(cell)) return cell;
  if (!COULD_RUN.test(cell)) return quote(cell);
  if (NEGATIVE_NUMBER.test(cell)) return cell.includes(',') ? quote(cell) : cell;
  return quote(inertText(cell));
}

export function csvLines(rows: string[][], style: CsvStyle = 'safe'): string {
  const write = style === 'exact' ? quote : safeCell;
  return rows.map(cells => `${cells.map(write).join(',')}\r\n`).join('');
}

export const csvStart = (columns: string[], style?: CsvStyle): string => BYTE_ORDER_MARK + csvLines([columns], style);

const isMark = (code: number): boolean => code <= LAST_MARK && code >= FIRST_MARK;

/** One search passes over the many cells that need nothing, which is far quicker than cutting each out to test it. */
function safeJoined(joined: string): string {
  const text = CELL_END + joined;
  let [safe, copied] = ['', CELL_END.length];
  NEXT_TO_NEED_CARE.lastIndex = 0;
  while (NEXT_TO_NEED_CARE.test(text)) {
    let [start, end] = [NEXT_TO_NEED_CARE.lastIndex - 1, NEXT_TO_NEED_CARE.lastIndex];
    while (!isMark(text.charCodeAt(start - 1))) start--;
    while (end < text.length && !isMark(text.charCodeAt(end))) end++;
    safe += text.slice(copied, start) + safeCell(text.slice(start, end));
    NEXT_TO_NEED_CARE.lastIndex = copied = end;
  }
  return safe + text.slice(copied);
}

const exactJoined = (joined: string): string =>
  quote(joined).replaceAll(CELL_END, `"${CELL_END}"`).replaceAll(ROW_END, `"${ROW_END}"`).slice(0, -2);

/**
 * What `csvLines` gives, from cells joined by CELL_END in rows that each end with ROW_END. Undefined if a cell holds one
 * of those characters itself.
 */
export function csvOfJoined(
  joined: string,
  size: {rows: number; columns: number},
  style: CsvStyle = 'safe',
): Buffer | undefined {
  const bytes = Buffer.from(style === 'exact' ? exactJoined(joined) : safeJoined(joined));
  let marks = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    if (!isMark(byte)) continue;
    bytes[at] = UNMARKED[byte - FIRST_MARK] ?? 0;
    marks++;
  }
  return marks === size.rows * (size.columns - 1 + ROW_END.length) ? bytes : undefined;
}

/**
 * Yields a CSV file, a piece for each batch. `safe` is for spreadsheets: an apostrophe goes before text that could run
 * as a formula. `exact` is for other programs: every cell is quoted and none is changed.
 */
export async function* writeCsv(
  columns: string[],
  batches: AsyncIterable<string[][]>,
  style: CsvStyle = 'safe',
): AsyncIterable<string> {
  yield csvStart(columns, style);
  for await (const rows of batches) if (rows.length > 0) yield csvLines(rows, style);
}
