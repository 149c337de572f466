import {SEPARATORS} from '../../../zero-schema/sheets/tables/reading.ts';
import {isWebsite} from './guess-columns.ts';
import {isKnownHeader} from './header-words.ts';
import {splitRows, type TextRow} from './split-rows.ts';
import {TableError} from './table-error.ts';

/** Rarest in ordinary text first, which settles a tie. */
const CANDIDATES = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 200;

function sample(text: string, separator: string): {rows: TextRow[]; failed: boolean} {
  const rows: TextRow[] = [];
  try {
    for (const row of splitRows(text, {separator, spaced: false})) if (rows.push(row) === SAMPLE_ROWS) break;
  } catch (error) {
    // The wrong separator makes good quotes look unclosed. With the right one, the full read reports it.
    if (!(error instanceof TableError)) throw error;
    return {rows, failed: true};
  }
  return {rows, failed: false};
}

const hasHeaders = (row: TextRow): boolean => row.cells.some(isKnownHeader);
const spacedCells = (row: TextRow): boolean => row.cells.slice(1).every(cell => cell.startsWith(' '));

/** How much these rows look like a table of several columns: 0 for not at all. */
function fit(rows: TextRow[]): number {
  const split = rows.filter(row => row.cells.length > 1);
  const [first] = rows;
  const [firstSplit] = split;
  if (!first || !firstSplit) return 0;
  const headed = split.slice(0, 20).some(hasHeaders);
  // Names such as "Acme, Inc.", in a list of one column or with another separator.
  const prose = !headed && split.every(spacedCells);
  if (!headed) {
    if (prose && (first === firstSplit ? split.length < rows.length && first.cells.length === 2 : hasHeaders(first)))
      return 0;
    if (first !== firstSplit && (split.length < 2 || split.length * 2 <= rows.length)) return 0;
  }
  const byWidth = Map.groupBy(split, row => row.cells.length);
  const regular = Math.max(...[...byWidth.values()].map(group => group.length));
  const stray = split.filter(row => row.strayQuote).length;
  const shape = (regular + split.length - 1.5 * stray) / rows.length + (first === firstSplit ? 0.5 : 0);
  // Only the real separator cuts a website out clean.
  const top = split.slice(0, 20);
  const sites =
    top.filter(row => row.cells.some(cell => !/[\t;,|]/.test(cell) && isWebsite(cell.trim()))).length / top.length;
  return shape * (prose && sites < 0.5 ? 0.5 : 1) + (headed ? 1 : 0) + sites;
}

const label = (separator: string): string | undefined =>
  SEPARATORS.find(choice => choice.value === separator)?.label.toLowerCase();

/** The separator that gives the most regular table, or null for a single column. */
export function guessSeparator(text: string, warnings: string[]): string | null {
  const trials = CANDIDATES.map(separator => ({separator, ...sample(text, separator)}));
  // Where every cell is quoted by the rules there is nothing to guess.
  const certain = trials.find(({rows, failed}) => !failed && rows.every(row => row.marked && !row.strayQuote));
  if (certain)
    return certain.rows.length > 0 && certain.rows.every(row => row.cells.length === 1) ? null : certain.separator;

  const [best, next] = trials.map(trial => ({...trial, fit: fit(trial.rows)})).sort((a, b) => b.fit - a.fit);
  // A first row that fails under one separator alone is too wide, or badly quoted, and must not pass as one cell.
  if (!best || best.fit <= 0) return trials.find(({rows, failed}) => failed && rows.length === 0)?.separator ?? null;
  if (next?.fit === best.fit) {
    warnings.push(
      `Either the ${label(best.separator)} or the ${label(next.separator)} could separate the columns. The ${label(best.separator)} was used.`,
    );
  }
  return best.separator;
}

/** Whether the file is typed as `name, website`. Spaces before only some values are part of those values. */
export function isSpaced(text: string, separator: string): boolean {
  const rows = sample(text, separator).rows.filter(row => row.cells.length > 1);
  const later = rows.flatMap(row => row.cells.slice(1)).filter(cell => cell !== '');
  if (later.length === 0 || rows.every(row => row.marked)) return false;
  const quotedAfterSpace = (cell: string): boolean => text.includes(`${separator} "${cell.replaceAll('"', '""')}`);
  return (
    later.some(cell => cell.startsWith(' ')) && later.every(cell => cell.startsWith(' ') || quotedAfterSpace(cell))
  );
}
