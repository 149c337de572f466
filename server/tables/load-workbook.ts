import ExcelJS from 'exceljs';
import {strToU8, zipSync} from 'fflate';
import {MAX_WORKBOOK_CELLS} from '../../zero-schema/tables/limits.ts';
import {MAX_ROWS, tooManyRecords} from './grid.ts';
import {figure} from './phrases.ts';
import {TableError} from './table-error.ts';
import {tidyWorksheet} from './tidy-worksheet.ts';
import {unzipWorkbook} from './unzip-workbook.ts';
import {columnNumber, escapeLookAlikes} from './xlsx-text.ts';

/** Merged ranges are applied by the reader: exceljs would create every cell that one covers. */
export type Merge = {top: number; bottom: number; column: number};
export type LoadedWorkbook = {workbook: ExcelJS.Workbook; mergesOf: (sheet: ExcelJS.Worksheet) => Merge[]};

const IGNORED = [
  'cols',
  'mergeCells',
  'dataValidations',
  'conditionalFormatting',
  'drawing',
  'picture',
  'tableParts',
  'extLst',
];
const SHEET = /^xl\/worksheets\/[^/]+\.xml$/;

/** Some programs write `<x:row>` for `<row>`, which exceljs does not recognise. */
function withoutPrefix(xml: string): string {
  const prefix = /<(\w+):(?:workbook|worksheet|sst|styleSheet)\b/.exec(xml.slice(0, 500))?.[1];
  return prefix ? xml.replaceAll(`<${prefix}:`, '<').replaceAll(`</${prefix}:`, '</') : xml;
}

/** Loading takes far longer than counting, so a worksheet that is plainly too long is refused first. */
function refuseLongSheet(xml: string): void {
  const nextValue = /<(?:v|is)>/g;
  for (let rows = 1; nextValue.test(xml); rows++) {
    if (rows > MAX_ROWS) throw tooManyRecords();
    nextValue.lastIndex = Math.max(nextValue.lastIndex, xml.indexOf('</row>', nextValue.lastIndex));
  }
}

function refuseTooManyCells(parts: Iterable<string>): void {
  let cells = 0;
  for (const xml of parts) {
    for (let at = xml.indexOf('</c>'); at >= 0; at = xml.indexOf('</c>', at + 1)) cells++;
  }
  if (cells > MAX_WORKBOOK_CELLS) {
    throw new TableError(
      `This workbook has ${figure(cells)} cells, and the limit is ${figure(MAX_WORKBOOK_CELLS)}. Save the list as CSV.`,
    );
  }
}

/** Rewrites what exceljs would fail on, misread, or spend minutes expanding. */
function prepare(path: string, xml: string): string {
  // It unescapes shared text but not inline text. Both are handed over escaped, and unescaped once by the reader.
  if (path === 'xl/sharedStrings.xml') return escapeLookAlikes(xml);
  if (path === 'xl/workbook.xml') {
    return xml.replace(/<definedNames>.*<\/definedNames>/s, '').replace('date1904="true"', 'date1904="1"');
  }
  if (path.startsWith('xl/worksheets/_rels/')) {
    return xml.replace(/<Relationship\s[^<>]*\/>/g, relation => (relation.includes('/hyperlink"') ? relation : ''));
  }
  if (path.endsWith('.rels')) return xml.replaceAll('Target="/xl/', 'Target="');
  if (!SHEET.test(path)) return xml;
  refuseLongSheet(xml);
  return tidyWorksheet(xml);
}

function mergesIn(xml: string): Merge[] {
  return [...xml.matchAll(/<mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"/g)].map(([, letters = '', top, bottom]) => ({
    top: Number(top),
    bottom: Number(bottom),
    column: columnNumber(letters),
  }));
}

/** The path of the worksheet with this id. */
function sheetPath(parts: Map<string, string>, id: number): string {
  const tag = (path: string, attribute: string): string =>
    parts
      .get(path)
      ?.split('<')
      .find(candidate => candidate.includes(attribute)) ?? '';
  const relation = /:id="([^"]*)"/.exec(tag('xl/workbook.xml', ` sheetId="${id}"`))?.[1];
  return `xl/${/Target="([^"]*)"/.exec(tag('xl/_rels/workbook.xml.rels', ` Id="${relation}"`))?.[1]}`;
}

export async function loadWorkbook(bytes: Uint8Array): Promise<LoadedWorkbook> {
  try {
    const parts = new Map<string, string>();
    for (const [path, part] of Object.entries(unzipWorkbook(bytes)))
      parts.set(path, withoutPrefix(new TextDecoder().decode(part)));
    refuseTooManyCells(parts.values());
    for (const [path, xml] of parts) parts.set(path, prepare(path, xml));
    const archive = zipSync(Object.fromEntries([...parts].map(([path, xml]) => [path, strToU8(xml)])), {level: 0});
    const workbook = await new ExcelJS.Workbook().xlsx.load(archive.buffer, {ignoreNodes: IGNORED});
    return {workbook, mergesOf: sheet => mergesIn(parts.get(sheetPath(parts, sheet.id)) ?? '')};
  } catch (error) {
    if (error instanceof TableError) throw error;
    throw new TableError(
      'This workbook is damaged or incomplete. Open it in a spreadsheet and save it again, as XLSX or CSV.',
      {cause: error},
    );
  }
}
