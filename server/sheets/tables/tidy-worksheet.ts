import {columnLetters, columnNumber} from './xlsx-text.ts';

const UNADDRESSED = /<(?:row|c)(?![^<>]*\sr=")[\s/>]/;

/** Rows and cells may leave out their address, and then follow the one before. */
function withAddresses(xml: string, rowBefore: number): string {
  if (!UNADDRESSED.test(xml)) return xml;
  let [row, column] = [rowBefore, 0];
  return xml.replace(/<(row|c)(?=[\s/>])([^<>]*)>/g, (tag, name: string, attributes: string) => {
    const [given, letters = '', digits] = /\sr="([A-Z]*)(\d+)"/.exec(attributes) ?? [];
    if (name === 'row') [row, column] = [given ? Number(digits) : row + 1, 0];
    else column = given ? columnNumber(letters) : column + 1;
    return given ? tag : `<${name} r="${name === 'c' ? columnLetters(column - 1) : ''}${row}"${attributes}>`;
  });
}

/** exceljs takes a formula's empty text for no result, makes a date of text in a date format, and unescapes twice. */
function mendTextResult(_cell: string, attributes: string, content: string): string {
  if (/<v\s*\/>|<v[^<>]*><\/v>/.test(content) && !content.includes('HYPERLINK(')) return '';
  const escaped = content.replace(/<v[\s>][^<]*/, value => value.replaceAll('&amp;', '&amp;amp;'));
  return `<c${content.includes('<f') ? attributes.replace(/\ss="\d+"/, '') : attributes}>${escaped}</c>`;
}

/** Rewrites runs of rows into the forms that exceljs reads rightly, without the blanks that only carry a style. */
export function* tidyWorksheet(pieces: Iterable<string>): Generator<string> {
  let lastRow = 0;
  for (const piece of pieces) {
    const xml = withAddresses(piece, lastRow);
    lastRow = Number(/\sr="(\d+)"/.exec(xml.slice(xml.lastIndexOf('<row')))?.[1] ?? lastRow);
    yield xml
      .replace(/<(?:c|row)\s[^<>]*\/>/g, '')
      .replace(/(<c\s[^<>]*\bt=)"d"/g, '$1"str"')
      .replace(/<c(\s[^<>]*\bt="str"[^<>]*)>((?:[^<]|<(?!\/?c[\s>]))*)<\/c>/g, mendTextResult);
  }
}
