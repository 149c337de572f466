import WorkbookXform from 'exceljs/lib/xlsx/xform/book/workbook-xform.js';
import RelationshipsXform from 'exceljs/lib/xlsx/xform/core/relationships-xform.js';
import SharedStringsXform from 'exceljs/lib/xlsx/xform/strings/shared-strings-xform.js';
import StylesXform from 'exceljs/lib/xlsx/xform/style/styles-xform.js';
import {MAX_WORKBOOK_CELLS} from '../../../zero-schema/core/limits.ts';
import {figure} from '../../../zero-schema/core/words.ts';
import {MAX_ROWS, tooManyRecords} from './grid.ts';
import {type LoadedWorksheet, loadWorksheet} from './load-worksheet.ts';
import {TableError} from './table-error.ts';
import {unzipWorkbook} from './unzip-workbook.ts';
import {type Part, partOf} from './workbook-part.ts';
import {escapeLookAlikes} from './xlsx-text.ts';

export type Worksheet = {name: string; state?: string; load(): Promise<LoadedWorksheet>};
export type LoadedWorkbook = {sheets: Worksheet[]; date1904: boolean};

type Listing = {sheets: {name: string; state?: string; rId: string}[]; properties: {date1904?: boolean}};

const SHEET = /^xl\/worksheets\/[^/]+\.xml$/;

function rowsWithValues(xml: string): number {
  const nextValue = /<(?:v|is)>/g;
  let rows = 0;
  for (; nextValue.test(xml); rows++)
    nextValue.lastIndex = Math.max(nextValue.lastIndex, xml.indexOf('</row>', nextValue.lastIndex));
  return rows;
}

/** Parsing takes far longer than counting, so a workbook that is plainly too large is refused first. */
function refuseTooLarge(sheets: Part[]): void {
  let [cells, longest] = [0, 0];
  for (const sheet of sheets) {
    let rows = 0;
    for (const xml of sheet.pieces('</row>')) {
      for (let at = xml.indexOf('</c>'); at >= 0; at = xml.indexOf('</c>', at + 1)) cells++;
      rows += rowsWithValues(xml);
    }
    longest = Math.max(longest, rows);
  }
  if (cells > MAX_WORKBOOK_CELLS) {
    throw new TableError(
      `This workbook has ${figure(cells)} cells, and the limit is ${figure(MAX_WORKBOOK_CELLS)}. Save the list as CSV.`,
    );
  }
  if (longest > MAX_ROWS) throw tooManyRecords();
}

/** Targets by their ids. */
async function relationsIn(part: Part | undefined): Promise<Map<string, string>> {
  const relations = part && (await new RelationshipsXform<{Id: string; Target: string}[]>().parseStream([part.text()]));
  return new Map(relations?.map(({Id, Target}) => [Id, Target]));
}

async function parsed<Parser extends StylesXform>(parser: Parser, xml?: Iterable<string>): Promise<Parser | undefined> {
  return xml && parser.parseStream(xml).then(() => parser);
}

/** Reads what the worksheets share. Each one's rows are parsed only when they are asked for. */
export async function loadWorkbook(bytes: Uint8Array): Promise<LoadedWorkbook> {
  const parts = new Map(Object.entries(unzipWorkbook(bytes)).map(([path, content]) => [path, partOf(content)]));
  refuseTooLarge([...parts].flatMap(([path, part]) => (SHEET.test(path) ? [part] : [])));

  // exceljs can spend minutes expanding defined names, and knows only one spelling of true.
  const listing = (parts.get('xl/workbook.xml')?.text() ?? '')
    .replace(/<definedNames>.*<\/definedNames>/s, '')
    .replace('date1904="true"', 'date1904="1"');
  const {sheets, properties} = await new WorkbookXform<Listing>().parseStream([listing]);
  const date1904 = properties.date1904 === true;
  // It unescapes shared text but not inline text. Both are handed over escaped, and unescaped once by the reader.
  const sharedText = parts.get('xl/sharedStrings.xml')?.pieces('</si>').map(escapeLookAlikes);
  const book = {
    date1904,
    styles: await parsed(new StylesXform(), parts.get('xl/styles.xml')?.pieces('</xf>')),
    sharedStrings: await parsed(new SharedStringsXform(), sharedText),
  };
  const paths = await relationsIn(parts.get('xl/_rels/workbook.xml.rels'));
  return {
    date1904,
    sheets: sheets.flatMap(({name, state, rId}) => {
      const path = `xl/${paths.get(rId)?.replace(/^(?:\s|\/xl\/)+/, '')}`;
      const part = parts.get(path);
      if (!part || !SHEET.test(path)) return [];
      const links = parts.get(path.replace(/[^/]+$/, '_rels/$&.rels'));
      return [{name, state, load: async () => loadWorksheet(part, await relationsIn(links), book)}];
    }),
  };
}
