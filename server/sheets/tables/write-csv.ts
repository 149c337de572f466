type CsvStyle = 'safe' | 'exact';
export type WriteCell = (cell: string) => string;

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

const quote = (cell: string): string => `"${cell.includes('"') ? cell.replaceAll('"', '""') : cell}"`;

/** A cell's text as a safe CSV holds it. */
export function inertText(cell: string): string {
  if (NEGATIVE_NUMBER.test(cell)) return cell;
  const inert = cell.replace(INNER_FORMULA_START, "$1'");
  return FORMULA_START.test(cell) ? `'${inert}` : inert;
}

function safeCell(cell: string, onMarked: () => void): string {
  if (!NEEDS_CARE.test(cell)) return cell;
  if (!COULD_RUN.test(cell)) return quote(cell);
  if (NEGATIVE_NUMBER.test(cell)) return cell.includes(',') ? quote(cell) : cell;
  const inert = inertText(cell);
  if (inert !== cell) onMarked();
  return quote(inert);
}

/** How many of the cells a safe CSV changes. */
export function countMarked(rows: readonly string[][]): number {
  let marked = 0;
  for (const cells of rows) for (const cell of cells) if (COULD_RUN.test(cell) && inertText(cell) !== cell) marked++;
  return marked;
}

/**
 * `safe` is for spreadsheets: an apostrophe goes before text that could run as a formula. `exact` is for other programs:
 * every cell is quoted and none is changed.
 */
export const cellWriter = (style: CsvStyle = 'safe', onMarked = (): void => {}): WriteCell =>
  style === 'exact' ? quote : cell => safeCell(cell, onMarked);

const csvLines = (rows: string[][], write: WriteCell): string =>
  rows.map(cells => `${cells.map(write).join(',')}\r\n`).join('');

export const csvHead = (columns: string[], write: WriteCell): string => BYTE_ORDER_MARK + csvLines([columns], write);

/** Yields a CSV file, a piece for each batch. */
export async function* writeCsv(
  columns: string[],
  batches: AsyncIterable<string[][]>,
  write = cellWriter(),
): AsyncIterable<string> {
  yield csvHead(columns, write);
  for await (const rows of batches) if (rows.length > 0) yield csvLines(rows, write);
}
