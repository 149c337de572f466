import {parse} from 'csv-parse/sync';
import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import type {Mention, ParsedList} from './source-list.ts';
import {pairTitles} from './wrapped-lines.ts';

type Row = {cells: string[]; line: number};

const URL_HEADER = /^(?:(?:source|page|article)[ _-]?)?(?:url|uri|link|href|address|website)s?$/i;
const TITLE_HEADER = /^(?:(?:source|page|article|claimed)[ _-]?)?(?:title|headline|name)$/i;

/** A whole cell or line as an address. One without a scheme is completed; any other stays as written. */
function asAddress(text: string): string | null {
  if (/\s/.test(text)) return null;
  if (isWebUrl(text)) return text;
  const website = parseWebsite(text);
  return website.kind === 'address' && /^[\p{L}\d]/u.test(text) ? website.url : null;
}

/** Nothing but addresses, one a line. A few stray lines are reported. */
export function readUrlLines(text: string): ParsedList | null {
  const rows = text
    .split('\n')
    .map((line, index) => ({cells: [line.trim()], line: index + 1}))
    .filter(row => row.cells[0]);
  const strays = rows.map(row => row.cells[0] ?? '').filter(line => !asAddress(line));
  const holdsMore = strays.some(line => /https?:|www\./i.test(line)) || /[,;|]https?:\/\//i.test(text);
  const [first = ''] = rows[0]?.cells ?? [];
  const isHeader = first === strays[0] && (URL_HEADER.test(first) || /[,;\t]/.test(first));
  const hasTitles = pairTitles(text.split('\n')).size > 0;
  return holdsMore || hasTitles || isHeader || strays.length * 2 >= rows.length ? null : fromRows('urls', rows, 0, -1);
}

/** A table with a column of addresses, with or without a header. */
export function readCsv(text: string): ParsedList | null {
  for (const delimiter of ['\t', ',', ';']) {
    const rows = parseRows(text, delimiter);
    const header = rows[0]?.cells ?? [];
    const hasHeader = !header.some(cell => cell.includes('://'));
    const body = hasHeader ? rows.slice(1) : rows;
    const urlColumn = findUrlColumn(header, body);
    if (urlColumn < 0) continue;
    const titled = hasHeader ? header.findIndex(cell => TITLE_HEADER.test(cell)) : -1;
    return fromRows('csv', body, urlColumn, !hasHeader && header.length === 2 ? 1 - urlColumn : titled);
  }
  return null;
}

function findUrlColumn(header: string[], body: Row[]): number {
  const isFull = (column: number) => body.filter(row => asAddress(row.cells[column] ?? '')).length * 2 > body.length;
  const isRegular = header.length > 1 && body.every(row => row.cells.length === header.length);
  const named = header.findIndex(cell => URL_HEADER.test(cell));
  if (named >= 0 && (isRegular || isFull(named))) return named;
  // Prose has commas too. Without a header to go by, a table must keep all its addresses in one column.
  const linked = [...header.keys()].filter(column => body.some(row => row.cells[column]?.includes('://')));
  const [only = -1] = linked;
  const isClean = body.every(row => !row.cells[only] || asAddress(row.cells[only]));
  return isRegular && linked.length === 1 && isClean ? only : -1;
}

function parseRows(text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  try {
    parse(text, {
      delimiter,
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_empty_values: true,
      on_record: (cells: string[], {lines}) => {
        rows.push({cells: cells.map(cell => cell.trim()), line: lines});
        return null;
      },
    });
    return rows;
  } catch {
    return [];
  }
}

function fromRows(format: 'urls' | 'csv', rows: Row[], urlColumn: number, titleColumn: number): ParsedList {
  const mentions: Mention[] = [];
  const warnings: string[] = [];
  for (const {cells, line} of rows) {
    const cell = cells[urlColumn] ?? '';
    const url = isWebUrl(cell) ? cell.replaceAll(' ', '%20') : asAddress(cell);
    const title = cells[titleColumn] || null;
    if (!url) warnings.push(`Line ${line} has no web address${cell && `: “${cell.slice(0, 80)}”`}.`);
    else mentions.push({url, title, kind: 'listed', marker: null, line});
  }
  return {format, mentions, warnings, hasSourceList: true, exhibit: null, question: null};
}
