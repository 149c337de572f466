import {fold} from '../../../zero-schema/core/fold.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {isFilled} from './grid.ts';
import {isBareName, isWorkplace, nameHeaderScore, websiteHeaderScore} from './header-words.ts';

const SAMPLE_VALUES = 100;
/** Hosts of profiles and identifiers, which are not an organisation's own site. */
const PROFILE_HOST =
  /(?:^|\.)(?:(?:twitter|x|facebook|fb|linkedin|instagram|youtube|tiktok|crunchbase)\.com|(?:wikipedia|wikidata|ror|doi|orcid)\.org|bsky\.app|youtu\.be|t\.me)$/;
const FILE_NAME = /\.(?:png|jpe?g|gif|svg|webp|pdf|docx?|xlsx?|csv|txt)$/i;

type Column = {header: string; values: string[]};

const share = (values: string[], test: (value: string) => boolean): number =>
  values.length === 0 ? 0 : values.filter(test).length / values.length;

const variety = (values: string[]): number => new Set(values).size / values.length;
/** The same value in every row, as of the one funder of all these grantees, is not what the list is of. */
const isConstant = (values: string[]): boolean => values.length > 1 && new Set(values).size === 1;

export const isWebsite = (value: string): boolean => parseWebsite(value).kind === 'address';

function isOwnSite(value: string): boolean {
  const site = parseWebsite(value);
  if (site.kind !== 'address' || /\/@/.test(site.url)) return false;
  return !PROFILE_HOST.test(site.host) && !FILE_NAME.test(value);
}

const readsAsName = (value: string): boolean =>
  value.length <= 150 && /\p{L}{2}/u.test(value) && !/\S@\S|:\/\//.test(value) && !isWebsite(value);

function websiteScore({header, values}: Column, rowCount: number): number {
  const promised = websiteHeaderScore(header);
  if (promised < 0) return 0;
  // An empty column that is called Website is the very hole that someone wants filled.
  if (values.length === 0) return promised >= 2 ? promised / 10 : 0;
  const sites = share(values, isOwnSite);
  if (sites < (promised > 0 ? 0.2 : 0.6)) return promised === 3 && !values.some(value => value.includes('@')) ? 0.1 : 0;
  if (isConstant(values)) return 1;
  return promised + 2 * sites + 2 * variety(values) + values.length / Math.min(rowCount, SAMPLE_VALUES);
}

/** The share of rows in which a word of this column's value is found in the website's host. */
function echoInSites(rows: string[][], index: number, siteIndex: number): number {
  const echoes = rows.slice(0, SAMPLE_VALUES).flatMap(row => {
    const site = parseWebsite(row[siteIndex] ?? '');
    if (site.kind !== 'address') return [];
    const name = site.host.replace(/\.[^.]+$/, '');
    return (fold((row[index] ?? '').slice(0, 150)).match(/\p{L}{4,}/gu) ?? []).some(word => name.includes(word));
  });
  return echoes.filter(Boolean).length / Math.max(1, echoes.length);
}

function nameScore({header, values}: Column, rowCount: number, besideWorkplace: boolean): number {
  const stated = nameHeaderScore(header);
  const promised = besideWorkplace && isBareName(header) ? Math.min(stated, 1.5) : stated;
  if (promised < 0) return 0;
  if (values.length === 0) return promised >= 2 ? promised / 10 : 0;
  const names = share(values, readsAsName);
  const distinct = variety(values);
  if (promised > 0 && names < 0.5 && stated < 4) return 0;
  if (promised > 0) return isConstant(values) ? 1.5 : promised * (0.5 + distinct / 2) + names + 1;
  if (values.length * 2 < Math.min(rowCount, SAMPLE_VALUES)) return 0;
  const codes = share(values, value => /^\S*\d\S*$/.test(value));
  const prose = share(values, value => value.length > 80);
  return names >= 0.8 && distinct >= 0.8 && codes < 0.5 && prose < 0.2 ? 1 : 0;
}

/** The leftmost of the highest scorers, if any scores. */
function best(columns: Column[], score: (column: Column) => number): string | null {
  const scores = columns.map(score);
  const top = Math.max(0, ...scores);
  return top > 0 ? (columns[scores.indexOf(top)]?.header ?? null) : null;
}

const stepFor = (rowCount: number): number => Math.ceil(rowCount / (20 * SAMPLE_VALUES));

/** Keeps, of a list that goes by a row at a time, the rows that `guessColumns` would look at. */
export function sampleRows(rowCount: number): {spread: string[][]; first: string[][]; see(row: string[]): void} {
  const [spread, first]: [string[][], string[][]] = [[], []];
  let at = 0;
  function see(row: string[]): void {
    // Copies, since a slice would keep all the text around it in memory.
    if (at < SAMPLE_VALUES) first.push(structuredClone(row));
    if (at++ % stepFor(rowCount) === 0) spread.push(structuredClone(row));
  }
  return {spread, first, see};
}

/** Values from the whole length of the list, since sorted lists begin with runs of the same thing. */
function sampleValues(rows: string[][], index: number): string[] {
  const step = stepFor(rows.length);
  const filled: string[] = [];
  for (let at = 0; at < rows.length; at += step) {
    const cell = rows[at]?.[index];
    if (isFilled(cell)) filled.push(cell.slice(0, 500).trim());
  }
  const stride = Math.max(1, filled.length / SAMPLE_VALUES);
  return Array.from({length: Math.min(filled.length, SAMPLE_VALUES)}, (_, at) => filled[Math.floor(at * stride)] ?? '');
}

export function guessColumns(
  headers: string[],
  rows: string[][],
  firstRows = rows,
): {nameColumn: string | null; urlColumn: string | null} {
  const columns = headers.map((header, index) => ({header, values: sampleValues(rows, index)}));
  const urlColumn = best(columns, column => websiteScore(column, rows.length));
  const others = columns.filter(column => column.header !== urlColumn);
  const isWellFilled = ({values}: Column): boolean => values.length * 2 >= Math.min(rows.length, SAMPLE_VALUES);
  const besideWorkplace = others.some(
    column =>
      isWorkplace(column.header) &&
      isWellFilled(column) &&
      !isConstant(column.values) &&
      share(column.values, readsAsName) >= 0.5,
  );
  const nameColumn = best(others, column => {
    const score = nameScore(column, rows.length, besideWorkplace);
    const isRival = score > 1 && besideWorkplace && urlColumn !== null;
    return score + (isRival ? 4 * echoInSites(firstRows, columns.indexOf(column), headers.indexOf(urlColumn)) : 0);
  });
  return {nameColumn, urlColumn};
}
