// Tab-separated text as Excel and Sheets exchange it. It is not CSV: they quote a cell only when it holds a tab or
// a line break, so any other quotation mark is the user's own.

export type Block = string[][];

const QUOTED = /"([^"]*(?:""[^"]*)*)"(?=[\t\n]|$)/y;
const BARE = /[^\t\n]*/y;

function cellAt(text: string, start: number): [cell: string, end: number] {
  QUOTED.lastIndex = BARE.lastIndex = start;
  const inner = QUOTED.exec(text)?.[1];
  if (inner !== undefined && /[\t\n"]/.test(inner)) return [inner.replaceAll('""', '"'), QUOTED.lastIndex];
  return [BARE.exec(text)?.[0] ?? '', BARE.lastIndex];
}

/** A line break at the very end closes the last row and does not start another. Short rows are padded. */
export function parseClipboard(pasted: string): Block {
  const text = pasted.replace(/\r\n?/g, '\n');
  const rows: Block = [];
  let row: string[] = [];
  let width = 0;
  for (let at = 0; at < text.length || row.length > 0; at++) {
    const [cell, end] = cellAt(text, at);
    width = Math.max(width, row.push(cell));
    at = end;
    if (text[at] === '\t') continue;
    rows.push(row);
    row = [];
  }
  return rows.map(cells => Array.from({length: width}, (_, index) => cells[index] ?? ''));
}

const quote = (cell: string): string => (/^"|[\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

export function formatClipboard(block: Block): string {
  const lines = block.map(row => row.map(quote).join('\t'));
  return lines.join('\n') + (lines.at(-1) === '' ? '\n' : '');
}

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, sign => `&#${sign.charCodeAt(0)};`);

function htmlCell(text: string): string {
  const shown = escapeHtml(text).replace(/\r?\n/g, '<br style="mso-data-placement:same-cell">');
  if (/^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(text)) return `<td>${shown}</td>`;
  const forSheets = escapeHtml(JSON.stringify({1: 2, 2: text}));
  return `<td style="mso-number-format:'\\@';white-space:pre-wrap" data-sheets-value="${forSheets}">${shown}</td>`;
}

/** Spreadsheets prefer this form, in which "007" and "=1+1" are marked as text. */
export const formatClipboardHtml = (block: Block): string =>
  `<meta charset="utf-8"><google-sheets-html-origin><table>${block.map(row => `<tr>${row.map(htmlCell).join('')}</tr>`).join('')}</table>`;
