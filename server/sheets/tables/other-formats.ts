import {TableError} from './table-error.ts';

const SAVE_AS = 'Save the list as CSV or XLSX.';
const CONVERT = 'Open it in Excel, LibreOffice or Google Sheets, choose Save As or Download, and pick XLSX.';

const SIGNATURES: [start: string, what: string, isWorkbook?: true][] = [
  ['\xD0\xCF\x11\xE0', 'an old Excel file (.xls), or a workbook with a password', true],
  ['%PDF-', 'a PDF'],
  ['\x89PNG', 'a picture'],
  ['\xFF\xD8\xFF', 'a picture'],
  ['GIF89a', 'a picture'],
  ['\x1F\x8B', 'a compressed (gzip) file'],
  ['{\\rtf', 'a rich text document'],
  ['SQLite format 3', 'a database'],
];

const startsWith = (bytes: Uint8Array, start: string): boolean =>
  [...start].every((character, at) => bytes[at] === character.charCodeAt(0));

export const otherFormat = (what: string, isWorkbook = false): TableError =>
  new TableError(`This is ${what}, which Winnow cannot read. ${isWorkbook ? CONVERT : SAVE_AS}`);

export const isZip = (bytes: Uint8Array): boolean => startsWith(bytes, 'PK\x03\x04') || startsWith(bytes, 'PK\x05\x06');

/** Names what was chosen by mistake, where reading it would give a table of nonsense. */
export function refuseOtherFiles(bytes: Uint8Array): void {
  const match = SIGNATURES.find(([start]) => startsWith(bytes, start));
  if (match) throw otherFormat(match[1], match[2]);
}

export function refuseOtherText(text: string): void {
  const head = text.slice(0, 2000).trimStart();
  if (/^<(?:!doctype|html|head|body|table|meta|\?xml)\b/i.test(head))
    throw otherFormat('a web page or an XML file, as some exports named .xls are', true);
  if (/^(?:\[\s*)?\{\s*"[^"\n]*"\s*:/.test(head)) throw otherFormat('a JSON file');
  // A quoted first cell is a sign of CSV whatever follows, and a run of NULs is only padding.
  const controls = head.match(/\0+|[^\P{Cc}\s]/gu)?.length ?? 0;
  if (controls > 4 && controls > head.length / 12 && !/^"[^\0]/.test(head)) {
    throw new TableError(
      `This file does not read as text. If it is UTF-16, choose that encoding. Otherwise: ${SAVE_AS}`,
    );
  }
}
