import type {CellValue, Style} from 'exceljs';
import formulas from 'exceljs/lib/utils/shared-formula.js';
import ListXform from 'exceljs/lib/xlsx/xform/list-xform.js';
import RowXform from 'exceljs/lib/xlsx/xform/sheet/row-xform.js';
import WorksheetXform from 'exceljs/lib/xlsx/xform/sheet/worksheet-xform.js';
import {MAX_COLUMNS} from '../../../zero-schema/core/limits.ts';
import {tidyWorksheet} from './tidy-worksheet.ts';
import type {Part} from './workbook-part.ts';
import {columnNumber} from './xlsx-text.ts';

/** As exceljs parses it. The value is in `text` for a link, in `result` for a formula, and otherwise in `value`. */
export type SheetCell = {
  address: string;
  value?: CellValue;
  result?: CellValue;
  text?: CellValue;
  formula?: string;
  sharedFormula?: string;
  shareType?: string;
  hyperlink?: string;
  style?: Partial<Style>;
};
export type SheetRow = {number: number; hidden?: boolean; cells: SheetCell[]};
export type Merge = {top: number; bottom: number; column: number};
export type LoadedWorksheet = {batches: AsyncIterable<SheetRow[]>; merges: Merge[]; hiddenColumns: Set<number>};

type Layout = {hyperlinks?: {address: string; rId?: string}[] | null; mergeCells?: string[] | null};

const IGNORED = ['dataValidations', 'conditionalFormatting', 'drawing', 'picture', 'tableParts', 'extLst'];

function mergeOf(range: string): Merge[] {
  const [, letters, top, bottom] = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(range) ?? [];
  return letters ? [{top: Number(top), bottom: Number(bottom), column: columnNumber(letters)}] : [];
}

/** Counted from 0. `xml` is what stands before a worksheet's rows. */
function hiddenColumnsIn(xml: string): Set<number> {
  const hidden = new Set<number>();
  for (const [tag] of xml.matchAll(/<col\s[^<>]*>/g)) {
    if (!/\shidden=["'](?:1|true)/.test(tag)) continue;
    const [first, last] = [/\smin=["'](\d+)/, /\smax=["'](\d+)/].map(bound => Number(bound.exec(tag)?.[1]));
    for (let column = first ?? 1; column <= Math.min(last ?? 0, MAX_COLUMNS); column++) hidden.add(column - 1);
  }
  return hidden;
}

/** A formula that was filled down is stored once, in its first cell. */
function spellOutFormulas(rows: SheetRow[], shared: Map<string, string>): void {
  for (const {cells} of rows) {
    for (const cell of cells) {
      const {address, formula, sharedFormula: first} = cell;
      if (formula && cell.shareType === 'shared') shared.set(address, formula);
      const original = first && !formula && shared.get(first);
      if (original) cell.formula = formulas.slideFormula(original, first, address);
    }
  }
}

/**
 * Streams a worksheet's rows through exceljs's own parsers. Its `load` holds every cell as an object, and its stream
 * reader loses links, hidden rows and some kinds of value. `book` has the workbook's styles and shared text.
 */
export async function loadWorksheet(part: Part, links: Map<string, string>, book: object): Promise<LoadedWorksheet> {
  const [start, end] = [part.find('<row'), part.find('</sheetData>')];
  if (end < 0 && part.find('</worksheet>') < 0) throw new Error('The worksheet is cut short');
  const hasRows = start >= 0 && start < end;
  const afterRows = hasRows ? `<worksheet><sheetData>${part.text(end)}` : '<worksheet/>';
  const {hyperlinks, mergeCells} = await new WorksheetXform<Layout>({ignoreNodes: IGNORED}).parseStream([afterRows]);
  const hyperlinkMap = Object.fromEntries((hyperlinks ?? []).map(({address, rId}) => [address, links.get(rId ?? '')]));

  async function* batches(): AsyncGenerator<SheetRow[]> {
    if (!hasRows) return;
    const parser = new ListXform<SheetRow[]>({tag: 'sheetData', childXform: new RowXform()});
    const context = {...book, hyperlinkMap, formulae: {}};
    const shared = new Map<string, string>();
    for (const xml of tidyWorksheet(part.pieces('</row>', start, end))) {
      const rows = await parser.parseStream([`<sheetData>${xml}</sheetData>`]);
      parser.reconcile(rows, context);
      spellOutFormulas(rows, shared);
      yield rows;
    }
  }
  return {
    batches: batches(),
    merges: (mergeCells ?? []).flatMap(mergeOf),
    hiddenColumns: hiddenColumnsIn(hasRows ? part.text(0, start) : ''),
  };
}
