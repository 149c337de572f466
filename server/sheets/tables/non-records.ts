import type {LeftOutRow} from '../../../zero-schema/sheets/tables/reading.ts';
import {ColumnSums} from './column-sums.ts';
import {filledCells, isFilled, type Row} from './grid.ts';
import {isWebsite} from './guess-columns.ts';

type Kind = LeftOutRow['kind'];

const TOTAL_WORD =
  'totals?|sum|summe|gesamt|gesamtsumme|insgesamt|totale|totales|totaal|totalt|totaux|suma|summa|razem|celkem|yhteensä|итого|всего';
/** Also the name of a company or two, so it proves nothing alone. */
const TOTAL = new RegExp(`^(?:${TOTAL_WORD})$`, 'i');
const SURELY_TOTAL = new RegExp(
  `^(?:(?:grand |sub[- ]?|sous-)totals?\\b.{0,40}|zwischensumme|gesamtergebnis|total g[ée]n[ée]ral|total (?:records|rows)\\b.{0,20}|(?:${TOTAL_WORD})\\s*(?::[\\s\\d.,]*|\\(\\d.*\\)))$`,
  'i',
);
const FIGURE = /^(?:=.*|(?:[A-Z]{3} ?)?[^\p{L}]*\d[^\p{L}]*(?:[A-Z]{3}|records?|rows?)?)$/u;
const UNIT =
  /^(?:[([].{1,20}[)\]]|[%€$£#–-]|(?:in )?(?:[kmMT]?(?:EUR|USD|GBP|CHF|[€$£])|%)[km]?|[$£€]?'?000s?|count|units?|years?|text)$/;
const SHORT_UNIT = /^(?:°?[a-zµ]{1,3}[²³]?(?:\/[a-z]{1,3})?|°[CF]|FTE|people|persons|days|hours|months)$/;
const FOOTER = new RegExp(
  [
    /©|\(c\)\s*\d{4}|copyright\s+\d{4}|all rights reserved/,
    /^(?:report |data |last )?(?:generated|exported|printed|created|downloaded|prepared|extracted|updated|run)(?:\s*:|\s+(?:by|on|at|from|with)\b|\s+\d)/,
    /^(?:sources?|notes?|filters?|filtered by|quelle|stand|hinweis|fuente|fonte|bron)\s*:/,
    /^(?:erstellt|exportiert|gedruckt) (?:am|von)\b|^(?:généré|exporté|imprimé) (?:le|par)\b/,
    /^confidential(?:$|\s*[-–:]| information)|^end of (?:report|list|file)|^\*+\s/,
    /^\(?[\d,.]+ (?:rows?|records?|results?|entries)\b|^(?:record|row) count\b/,
  ]
    .map(part => part.source)
    .join('|'),
  'i',
);
const PAGE_NUMBER = /^(?:page|seite|página|pagina) \d+(?:\s*(?:of|von|de|sur|di|van|\/)\s*\d+)?$/i;
const LONGEST_FOOTER = 30;
/** A row is judged once this many have come after it, since it may be one of the file's closing lines. */
const ROWS_AHEAD = 1000;

const firstText = (row: Row): string => row.cells.find(isFilled)?.trim() ?? '';
const isFigure = (cell: string): boolean => FIGURE.test(cell.trim());
const spelling = (row: Row): string =>
  row.cells
    .map(cell => cell.replace(/^\uFEFF"?|"$/g, '').trim())
    .join('\0')
    .replace(/\0+$/, '')
    .toLowerCase();

const addsUp = ({cells}: Row, above: ColumnSums): boolean =>
  cells.some((cell, column) => isFigure(cell) && above.addsUpTo(column, cell));

/** `above` has the stretches of records that it could be the sum of. */
function isTotals(row: Row, above: ColumnSums[], isLast: boolean, usual: number): boolean {
  const label = firstText(row);
  const [isSure, isWord] = [SURELY_TOTAL.test(label), TOTAL.test(label)];
  const isBare = isLast && !isFilled(row.cells[0]) && isFigure(label);
  if (!isSure && !isWord && !isBare) return false;
  const others = filledCells(row).slice(1);
  if (!others.every(cell => isFigure(cell) || /^(?:sum|count|-)$/i.test(cell.trim()))) return false;
  const hasGaps = others.length > 0 && others.length + 1 < usual;
  if (isSure || (isWord && isLast && (hasGaps || (row.afterBlank && usual > 1)))) return true;
  return above.some(sums => addsUp(row, sums) || (isWord && isLast && others[0]?.trim() === String(sums.rowCount)));
}

/** Units stand over numbers. A short word over anything else may well be a name. */
function isUnits(row: Row, below: readonly Row[]): boolean {
  const isOverFigures = (index: number): boolean => below.some(other => isFigure(other.cells[index] ?? ''));
  const cells = row.cells.flatMap((cell, index) => (isFilled(cell) ? {text: cell.trim(), index} : []));
  return (
    below.length > 1 &&
    cells.every(({text, index}) => UNIT.test(text) || (SHORT_UNIT.test(text) && isOverFigures(index))) &&
    cells.some(({index}) => isOverFigures(index))
  );
}

/** Where a report's closing lines begin. Lone names at the end are records, unless a footer's own words stand with them. */
function footerStart(rows: readonly Row[], usual: number): number {
  const isNote = (row: Row): boolean => usual > 2 && row.afterBlank && /^(?:\S+\s+){7,}\S+\.$/.test(firstText(row));
  const isWorded = (row: Row): boolean => FOOTER.test(firstText(row));
  const isNarrow = (row: Row): boolean => {
    const cells = filledCells(row);
    return cells.length === 1 || (isWorded(row) && (cells.length < usual || !cells.some(isWebsite)));
  };
  const run = Math.max(rows.findLastIndex(row => !isNarrow(row)) + 1, rows.length - LONGEST_FOOTER, 1);
  const worded = rows.findIndex((row, at) => at >= run && (isWorded(row) || isNote(row)));
  if (worded < 0) return rows.length;
  const block = rows.findLastIndex((row, at) => at >= run && at <= worded && row.afterBlank);
  if (block >= 0 && usual > 1) return block;
  // With nothing to set them apart, only the lines that say what they are.
  return rows.findLastIndex(row => !isWorded(row) && !isNote(row)) + 1;
}

function usualWidth(rows: readonly Row[]): number {
  const widths = rows.slice(0, 200).map(row => filledCells(row).length);
  return widths.sort((a, b) => a - b)[Math.floor(widths.length * 0.8)] ?? 0;
}

/** A row, and what it is if it is not a record. */
export type Judged = {row: Row; kind: Kind | undefined};

/** Judges the rows under the headers, in order. `top` is the header row, last, and the titles above it. */
export async function* findNonRecords(top: readonly Row[], batches: AsyncIterable<Row[]>): AsyncGenerator<Judged[]> {
  const header = top.at(-1);
  const starts = new Set(top.map(row => firstText(row).toLowerCase()));
  const titles = new Set(top.slice(0, -1).map(spelling));
  const isHeader = (other?: Row): boolean => Boolean(header && other && spelling(other) === spelling(header));
  const waiting: Row[] = [];
  const all = new ColumnSums();
  let sinceTotals = all;
  let [usual, isFirst] = [0, true];

  function kindOf(row: Row, at: number, isLast: boolean): Kind | undefined {
    const text = firstText(row);
    const mayRepeat = starts.has(text.replace(/^\uFEFF"?|"$/g, '').toLowerCase());
    const isTitle = mayRepeat && titles.has(spelling(row)) && waiting.slice(at, at + top.length).some(isHeader);
    if (mayRepeat && (isHeader(row) || isTitle)) return 'headers';
    if (PAGE_NUMBER.test(text) && filledCells(row).length === 1) return 'footer';
    if (isFirst) return header && isUnits(row, waiting.slice(1, 20)) ? 'units' : undefined;
    return isTotals(row, isLast ? [sinceTotals, all] : [sinceTotals], isLast, usual) ? 'totals' : undefined;
  }

  function judge(count: number, endsTable: boolean): Judged[] {
    const judged = waiting.slice(0, count).map((row, at) => {
      const kind = kindOf(row, at, endsTable && at === count - 1);
      isFirst = false;
      if (kind === 'totals') sinceTotals = new ColumnSums();
      if (!kind) ColumnSums.add(row.cells, sinceTotals === all ? [all] : [all, sinceTotals]);
      return {row, kind};
    });
    waiting.splice(0, count);
    return judged;
  }

  for await (const rows of batches) {
    waiting.push(...rows);
    if (isFirst) usual = usualWidth(waiting);
    yield judge(Math.max(0, waiting.length - ROWS_AHEAD - top.length), false);
  }
  yield judge(footerStart(waiting, usual), true);
  yield waiting.map(row => ({row, kind: 'footer'}));
}
