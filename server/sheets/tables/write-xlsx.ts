import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {figure} from '../../../zero-schema/core/words.ts';
import {zipped} from './write-zip.ts';
import {columnLetters, escapeCellText} from './xlsx-text.ts';

/** Excel calls a workbook corrupt if one cell is longer. */
export const EXCEL_CELL_LENGTH = 32_767;
/** The rows of a worksheet, less its header. */
export const EXCEL_ROWS = 1_048_575;
/** A zip archive states the size of a part in 32 bits. */
const MOST_PART_BYTES = 2 ** 32 - 1;
const ROOMY_CELL_BYTES = 160;

export const mayOutgrowWorkbook = (rows: number, columns: number): boolean =>
  rows > EXCEL_ROWS || rows * columns * ROOMY_CELL_BYTES > MOST_PART_BYTES;

const tooLarge = (limit: string): Refusal =>
  new Refusal('limit', `${limit}, and this export has more. Export it as a CSV, or in parts with a filter.`);

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
/** Positions in `cellXfs` below. Both have format 49, Text, so a cell stays text when someone edits it. */
const [TEXT_STYLE, HEADER_STYLE] = [1, 2];
const NEEDS_CARE = /^\s|\s$|_x|[&<>]|[^ -~\u00A0-\u2027]/;

const escapeXml = (text: string): string => text.replace(/[&<>"]/g, character => `&#${character.charCodeAt(0)};`);

function relationships(targets: Record<string, string>): string {
  const items = Object.entries(targets).map(
    ([type, target], index) => `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

/** Excel allows 31 characters, none of \ / ? * : [ ], no apostrophe at either end, and keeps "History" for itself. */
function worksheetName(name: string): string {
  const allowed = name
    .replace(/[\\/?*:[\]\p{Cc}\uFFFE\uFFFF]+/gu, ' ')
    .trim()
    .slice(0, 31)
    .toWellFormed();
  return allowed.replace(/^['\s]+|['\s]+$/g, '').replace(/^history$/i, '$& list') || 'Sheet1';
}

const fixedParts = (sheetName: string): Record<string, string> => ({
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPE}.worksheet+xml"/>
<Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/></Types>`,
  '_rels/.rels': relationships({officeDocument: 'xl/workbook.xml'}),
  'xl/_rels/workbook.xml.rels': relationships({worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml'}),
  'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><workbookPr/>
<sheets><sheet name="${escapeXml(worksheetName(sheetName))}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  'xl/styles.xml': `<styleSheet xmlns="${MAIN}">
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
});

function withinLimit(text: string): string {
  if (text.length <= EXCEL_CELL_LENGTH) return text;
  const notice = `… [cut from ${figure(text.length)} characters to fit Excel; a CSV export has them all]`;
  return text.slice(0, EXCEL_CELL_LENGTH - notice.length).toWellFormed() + notice;
}

function textXml(cell: string): string {
  if (cell.length <= EXCEL_CELL_LENGTH && !NEEDS_CARE.test(cell)) return `<t>${cell}</t>`;
  return `<t xml:space="preserve">${escapeXml(escapeCellText(withinLimit(cell)))}</t>`;
}

function rowXml(cells: string[], number: number, style: number): string {
  const written = cells.map((cell, index) =>
    cell === ''
      ? ''
      : `<c r="${columnLetters(index)}${number}" s="${style}" t="inlineStr"><is>${textXml(cell)}</is></c>`,
  );
  return `<row r="${number}">${written.join('')}</row>`;
}

async function* sheetXml(columns: string[], batches: AsyncIterable<string[][]>): AsyncIterable<string> {
  yield `<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<sheetFormatPr defaultColWidth="24" defaultRowHeight="15"/><sheetData>${rowXml(columns, 1, HEADER_STYLE)}`;
  let number = 1;
  for await (const rows of batches) {
    if (number - 1 + rows.length > EXCEL_ROWS) throw tooLarge(`Excel holds ${figure(EXCEL_ROWS)} rows under a header`);
    yield rows.map(cells => rowXml(cells, ++number, TEXT_STYLE)).join('');
  }
  yield '</sheetData></worksheet>';
}

async function* partOf(pieces: string[] | AsyncIterable<string>): AsyncIterable<Buffer> {
  let size = DECLARATION.length;
  yield Buffer.from(DECLARATION);
  for await (const piece of pieces) {
    const bytes = Buffer.from(piece);
    size += bytes.length;
    if (size > MOST_PART_BYTES) throw tooLarge('A workbook holds 4 GB before it is packed');
    yield bytes;
  }
}

/**
 * Streams a workbook of one worksheet in which every cell is text. A batch is asked for only when the reader has taken
 * the last, which exceljs's stream writer does not wait for.
 */
export function writeXlsx(
  columns: string[],
  batches: AsyncIterable<string[][]>,
  sheetName: string,
): AsyncIterable<Uint8Array> {
  const parts = [
    ...Object.entries(fixedParts(sheetName)).map(([path, xml]) => ({path, pieces: partOf([xml])})),
    {path: 'xl/worksheets/sheet1.xml', pieces: partOf(sheetXml(columns, batches))},
  ];
  return zipped(parts);
}
