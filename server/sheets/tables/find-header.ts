import {filledCells, type Grid, isFilled, type Row} from './grid.ts';
import {isWebsite} from './guess-columns.ts';
import {isKnownHeader, nameHeaderScore, websiteHeaderScore} from './header-words.ts';
import {quoted} from './phrases.ts';

const SEARCHED_ROWS = 30;
/** No later row has a say in where the headers are. */
export const HEADER_SAMPLE_ROWS = 200;

const NO_VALUE =
  /^(?:unknown|none|null|n\.?\/?a\.?|tb[acd]|missing|not? \p{L}+(?: yet)?|unbekannt|keine?|inconnue?|aucune?|desconocido|onbekend|geen|[-–—?]+)$/iu;
const ORGANISATION_NAME = /\S[ ,]+(?:trust|fund|foundation|society|ltd|limited|inc|llc|plc|gmbh|e\.v)\.?$/i;

const width = (row: Row): number => filledCells(row).length;
const knownHeaders = (row: Row): number => row.cells.filter(isKnownHeader).length;
const isValue = (cell: string): boolean => !/\p{L}/u.test(cell) || /:\/\/|www\.|\S@\S/.test(cell);
const readsAsLabels = (row: Row): boolean => !filledCells(row).some(isValue);

/** A website above a column of websites is a value, not a header. */
function holdsWebsite(row: Row, below: Row[]): boolean {
  if (knownHeaders(row) > 0) return false;
  return row.cells.some((cell, index) => {
    if (!isWebsite(cell)) return false;
    const values = below.map(other => other.cells[index]).filter(isFilled);
    return values.filter(isWebsite).length * 2 >= values.length && (values.length > 0 || !row.marked);
  });
}

/** A first row without a website is still a record if it only says that there is none, or if it reads like those below. */
function readsAsRecord(row: Row, below: Row[]): boolean {
  if (knownHeaders(row) > 0 || (row.marked && !below.every(other => other.marked))) return false;
  const columns = row.cells.map((cell, index) => {
    const values = below.map(other => other.cells[index]).filter(isFilled);
    const mostly = (test: (value: string) => boolean): boolean => values.filter(test).length * 2 > values.length;
    return {text: cell.trim(), values, mostly, hasSites: mostly(isWebsite)};
  });
  if (columns.some(({text, hasSites}) => hasSites && NO_VALUE.test(text))) return true;
  const isLabel = ({text, hasSites, mostly}: (typeof columns)[number]): boolean =>
    nameHeaderScore(text) > 1 ||
    (hasSites ? websiteHeaderScore(text) > 0 : text !== '' && !isValue(text) && mostly(isValue));
  if (columns.some(isLabel)) return false;
  const hasSites = columns.some(column => column.hasSites);
  return columns.some(
    ({text, values, mostly}) =>
      (ORGANISATION_NAME.test(text) && (hasSites || values.some(value => ORGANISATION_NAME.test(value)))) ||
      (hasSites && text !== '' && isValue(text) && !/^(?:19|20)\d\d$|^#$/.test(text) && mostly(isValue)),
  );
}

/** Whether anything shows this row to be headers: a familiar word, or a label above numbers or addresses. */
function standsOut(row: Row, below: Row[]): boolean {
  return row.cells.some((cell, index) => {
    if (isKnownHeader(cell) || nameHeaderScore(cell) > 1) return true;
    const values = below.map(other => other.cells[index]).filter(isFilled);
    return (
      isFilled(cell) &&
      !isValue(cell) &&
      values.filter(value => isValue(value) || isWebsite(value)).length * 2 > values.length
    );
  });
}

/** Passes over titles, export details and group names: they are narrower than the table, or stand apart from it. */
function firstTableRow(rows: Row[], first: Row): Row {
  const widths = rows.map(width).sort((a, b) => a - b);
  const widest = widths.at(-1) ?? 0;
  if (first.marked && width(first) === widest) return first;

  const usual = widths[Math.floor(widths.length * 0.8)] ?? 0;
  const top = rows.slice(0, SEARCHED_ROWS);
  const wide = top.filter(row => width(row) * 2 > usual);
  const plain =
    wide.find(row => {
      const next = top[top.indexOf(row) + 1];
      return !(next?.afterBlank && width(next) > width(row) && readsAsLabels(next));
    }) ?? first;

  // Familiar headers outweigh shape, but only close to where the table seems to begin.
  const familiar = top.filter((row, index) => {
    if (knownHeaders(row) === 0 || width(row) < Math.min(2, usual)) return false;
    if (row === plain) return true;
    if (row.number < plain.number) return readsAsLabels(row) && (wide.includes(row) || !readsAsLabels(plain));
    const above = top.slice(0, index);
    if (above.every(other => width(other) < width(row))) return readsAsLabels(row) || knownHeaders(row) > 1;
    return readsAsLabels(row) && (row.afterBlank || knownHeaders(row) > 1) && knownHeaders(plain) === 0;
  });
  return familiar.sort((a, b) => knownHeaders(b) - knownHeaders(a) || width(b) - width(a))[0] ?? plain;
}

/** The row that holds the headers, or null when the list begins with its first record. */
export function findHeader({rows: all, warnings}: Pick<Grid, 'rows' | 'warnings'>): Row | null {
  const rows = all.slice(0, HEADER_SAMPLE_ROWS);
  if (!rows[0]) return null;
  const header = firstTableRow(rows, rows[0]);
  const below = rows.slice(rows.indexOf(header) + 1);
  const [text = ''] = filledCells(header);

  const single = rows.every(row => width(row) === 1);
  const headsOneColumn =
    header.marked ||
    knownHeaders(header) > 0 ||
    nameHeaderScore(text) > 1 ||
    below.some(row => filledCells(row).some(isWebsite));
  if (holdsWebsite(header, below) || readsAsRecord(header, below) || (single && !headsOneColumn)) {
    warnings.push(
      `No header row was found, so ${quoted(filledCells(rows[0])[0] ?? '')} begins the first record. If it is a header, choose its row.`,
    );
    return null;
  }
  if (!header.marked && below.length > 0 && !standsOut(header, below)) {
    warnings.push(
      `The row beginning ${quoted(text)} was taken as the headers. If it is a record, choose no header row.`,
    );
  }
  return header;
}
