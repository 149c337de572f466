const code = (character: string): string => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

/** A workbook writes what XML cannot hold as `_x000D_`, so text that looks like that has its underscore escaped. */
export const escapeLookAlikes = (text: string): string => text.replace(/_(?=x[\dA-Fa-f]{4})/g, code);

export const escapeCellText = (text: string): string =>
  escapeLookAlikes(text).replace(/[^\P{Cc}\t\n]|[\p{Cs}\uFFFE\uFFFF\u2028]/gu, code);

export const unescapeCellText = (text: string): string =>
  text.includes('_x')
    ? text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    : text;

/** From an index counted from 0. */
export const columnLetters = (index: number): string =>
  (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));

/** Of an address such as `AB12`, or of its letters alone. Counted from 1, as exceljs does. */
export function columnNumber(address: string): number {
  let number = 0;
  for (let at = 0; address.charCodeAt(at) > 64; at++) number = number * 26 + address.charCodeAt(at) - 64;
  return number;
}
