import {MAX_COLUMNS} from '../../../zero-schema/core/limits.ts';
import {cellText} from './cell-text.ts';
import {checkRow, filledCells, type Grid, isFilled, type Row, tooManyColumns} from './grid.ts';
import {isWebsite} from './guess-columns.ts';
import {isKnownHeader} from './header-words.ts';
import {loadWorkbook, type Worksheet} from './load-workbook.ts';
import type {Merge, SheetCell, SheetRow} from './load-worksheet.ts';
import {listed, quoted} from './phrases.ts';
import {TableError} from './table-error.ts';
import {columnNumber} from './xlsx-text.ts';

type Candidate = {sheet: Worksheet; grid: Grid};

type WorkbookGrid = Grid & {worksheet: string; worksheets: string[]};

function linkTarget({hyperlink, formula}: SheetCell): string | undefined {
  const target = hyperlink ?? (formula && /^HYPERLINK\(\s*"([^"]+)"\s*[,;)]/i.exec(formula)?.[1]);
  return target && /^https?:\/\//i.test(target) ? target : undefined;
}

/** A value merged down several rows belongs to each of them. One merged across stays in its first column. */
function fillMerges(rows: Row[], merges: Merge[]): void {
  const positions = new Map(rows.map((row, index) => [row.number, index]));
  for (const {top, bottom, column} of merges) {
    const start = positions.get(top) ?? rows.length;
    const value = rows[start]?.cells[column - 1];
    if (!isFilled(value)) continue;
    for (let at = start + 1, row = rows[at]; row && row.number <= bottom; row = rows[++at]) {
      while (row.cells.length < column) row.cells.push('');
      row.cells[column - 1] ||= value;
    }
  }
}

async function readSheet(sheet: Worksheet, date1904: boolean): Promise<Grid> {
  const grid: Grid = {rows: [], unit: 'row', warnings: []};
  const uncalculated: string[] = [];
  const hidden: number[] = [];
  function readRow({number, cells, hidden: isHidden}: SheetRow): void {
    const row: Row = {number, cells: [], afterBlank: false, marked: true};
    for (const cell of cells) {
      const value = cell.text ?? cell.result ?? cell.value;
      const target = linkTarget(cell);
      let text = cellText(value, cell.style?.numFmt ?? '', date1904) || (target ?? '');
      if (cell.formula && value === undefined && !target) {
        uncalculated.push(cell.address);
        text = `=${cell.formula}`;
      }
      if (text === '') continue;
      const column = columnNumber(cell.address);
      if (column === 0) throw new Error(`${cell.address} is not the address of a cell`);
      if (column > MAX_COLUMNS) throw tooManyColumns(`row ${number} of ${quoted(sheet.name)}`);
      while (row.cells.length < column) row.cells.push('');
      row.cells[column - 1] = text;
      row.marked &&= cell.style?.font?.bold === true;
      if (target && !isWebsite(text)) row.links = (row.links ?? new Map<number, string>()).set(column - 1, target);
    }
    if (!row.cells.some(isFilled)) return;
    checkRow(row, grid.rows.length, grid.unit);
    grid.rows.push(row);
    if (isHidden) hidden.push(number);
  }
  const {batches, merges, hiddenColumns} = await sheet.load();
  grid.hiddenColumns = hiddenColumns;
  for await (const rows of batches) rows.forEach(readRow);
  grid.rows.sort((a, b) => a.number - b.number);
  for (const [index, row] of grid.rows.entries()) row.afterBlank = row.number > (grid.rows[index - 1]?.number ?? 0) + 1;
  fillMerges(grid.rows, merges);
  if (uncalculated.length > 0) {
    grid.warnings.push(
      `No result was saved for the formula in ${listed('cell', uncalculated)}, so the formula was kept as text. Open the workbook and save it to calculate them.`,
    );
  }
  if (hidden.length > 0) grid.warnings.push(`Hidden or filtered rows were read too: ${listed('row', hidden)}.`);
  return grid;
}

/** Notes and covers give way to a list, and hidden worksheets to visible ones. Among lists, the first wins. */
function likeliest(candidates: Candidate[]): Candidate | undefined {
  const visible = candidates.filter(({sheet}) => sheet.state !== 'hidden' && sheet.state !== 'veryHidden');
  const pool = visible.length > 0 ? visible : candidates;
  const weight = ({grid: {rows}}: Candidate): number => {
    const top = rows.slice(0, 30);
    const familiar = top.some(row => row.cells.some(isKnownHeader));
    return (
      Math.min(rows.length, 20) *
      Math.min(3, Math.max(...top.map(row => filledCells(row).length))) *
      (familiar ? 10 : 1)
    );
  };
  const heaviest = Math.max(...pool.map(weight));
  return pool.find(candidate => weight(candidate) * 2 > heaviest);
}

async function readList(bytes: Uint8Array, wanted?: string): Promise<WorkbookGrid> {
  const {sheets, date1904} = await loadWorkbook(bytes);
  const worksheets = sheets.map(sheet => sheet.name);
  if (wanted !== undefined && !worksheets.includes(wanted)) {
    throw new TableError(
      `There is no worksheet ${quoted(wanted)}. This workbook has ${listed('worksheet', worksheets.map(quoted))}.`,
    );
  }
  const candidates: Candidate[] = [];
  for (const sheet of sheets.filter(({name}) => wanted === undefined || name === wanted)) {
    const grid = await readSheet(sheet, date1904);
    if (grid.rows.length > 0) candidates.push({sheet, grid});
  }
  const chosen = likeliest(candidates);
  if (!chosen)
    throw new TableError(
      wanted === undefined ? 'This workbook is empty.' : `The worksheet ${quoted(wanted)} is empty.`,
    );

  const others = candidates.filter(candidate => candidate !== chosen).map(({sheet}) => quoted(sheet.name));
  if (others.length > 0)
    chosen.grid.warnings.push(`Only ${quoted(chosen.sheet.name)} was read, not ${listed('worksheet', others)}.`);
  return {...chosen.grid, worksheet: chosen.sheet.name, worksheets};
}

export async function readWorkbook(bytes: Uint8Array, wanted?: string): Promise<WorkbookGrid> {
  try {
    return await readList(bytes, wanted);
  } catch (error) {
    if (error instanceof TableError) throw error;
    throw new TableError(
      'This workbook is damaged or incomplete. Open it in a spreadsheet and save it again, as XLSX or CSV.',
      {cause: error},
    );
  }
}
