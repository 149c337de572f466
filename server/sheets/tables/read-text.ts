import {decodeText} from '../../../connectors/extractors/decode-text.ts';
import {NO_SEPARATOR, type ReadOptions} from '../../../zero-schema/sheets/tables/reading.ts';
import {addRow, type Grid} from './grid.ts';
import {guessSeparator, isSpaced} from './guess-dialect.ts';
import {refuseOtherText} from './other-formats.ts';
import {listed} from './phrases.ts';
import {splitRows} from './split-rows.ts';
import {TableError} from './table-error.ts';

const SEP_LINE = /^("?)sep=([^\r\n"])\1[,;\t]*(?=[\r\n]|$)/i;
const OPENING_FENCE = /^(\s*)```[\w-]*[ \t]*(?=[\r\n])/;
const LAST_LINE = /[\r\n][^\r\n]*$/;
const MARKDOWN_RULE = /^\s*:?-+:?\s*$/;

/** Blanks a code fence copied from a chat along with the table. Line numbers stay as they were. */
function withoutFence(text: string): string {
  if (!OPENING_FENCE.test(text)) return text;
  return text.replace(OPENING_FENCE, '$1').replace(/(?<=[\r\n])```\s*$/, '');
}

function checkedSeparator(separator: string): string | null {
  if (separator === NO_SEPARATOR) return null;
  if (/^[^"\r\n]$/.test(separator)) return separator;
  throw new TableError('A separator must be one character, and not a quote or a line break.');
}

/** A Markdown table has a rule under its headers, and padding that is no part of the values. */
function tidyMarkdown({rows}: Grid): void {
  const rule = rows[1]?.cells.filter(cell => cell !== '');
  if (!rule?.every(cell => MARKDOWN_RULE.test(cell)) || !rule.join('').includes('---')) return;
  rows.splice(1, 1);
  for (const row of rows) row.cells = row.cells.map(cell => cell.trim());
}

/** With `isHead`, the bytes are only the start of a file, and the row that they cut short is left out. */
export function readText(
  bytes: Uint8Array,
  options: ReadOptions,
  isHead = false,
): Grid & {separator: string | null; encoding: string} {
  const {text: decoded, encoding} = decodeText(bytes, options.encoding);
  refuseOtherText(decoded);

  const grid: Grid = {rows: [], unit: 'line', warnings: []};
  if (!options.encoding && !encoding.startsWith('UTF') && /[\u0080-\uffff]/.test(decoded)) {
    grid.warnings.push(
      `The encoding, ${encoding}, is a guess. If accented letters look wrong, choose another, such as UTF-8.`,
    );
  }

  const unfenced = withoutFence(isHead ? decoded.slice(0, decoded.search(LAST_LINE) + 1) : decoded);
  const text = unfenced.replace(SEP_LINE, '');
  const given = options.separator ?? SEP_LINE.exec(unfenced)?.[2];
  const separator = given === undefined ? guessSeparator(text, grid.warnings) : checkedSeparator(given);
  const strays: number[] = [];
  try {
    for (const row of splitRows(text, {separator, spaced: separator !== null && isSpaced(text, separator)})) {
      addRow(grid, row);
      if (row.strayQuote) strays.push(row.number);
    }
  } catch (error) {
    // A head may end inside a quoted cell. A fault that is real is met again in the whole file.
    if (!(isHead && error instanceof TableError)) throw error;
  }
  if (separator === '|') tidyMarkdown(grid);

  if (strays.length > 0)
    grid.warnings.push(`Stray quotes on ${listed('line', strays)} were kept as text. Check those cells.`);
  if (text.includes('\uFFFD')) {
    const damaged = grid.rows.filter(row => row.cells.some(cell => cell.includes('\uFFFD'))).map(row => row.number);
    grid.warnings.push(
      `Some characters on ${listed('line', damaged)} are unreadable (\uFFFD) in ${encoding}. Try another encoding.`,
    );
  }
  return {...grid, separator, encoding};
}
