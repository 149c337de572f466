import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {isFilled} from './grid.ts';
import {nameHeaderScore, websiteHeaderScore} from './header-words.ts';

const SAMPLE_VALUES = 100;
/** Hosts of profiles and identifiers, which are not an organisation's own site. */
const PROFILE_HOST =
  /(?:^|\.)(?:(?:twitter|x|facebook|fb|linkedin|instagram|youtube|tiktok|crunchbase)\.com|(?:wikipedia|wikidata|ror|doi|orcid)\.org|bsky\.app|youtu\.be|t\.me)$/;
const FILE_NAME = /\.(?:png|jpe?g|gif|svg|webp|pdf|docx?|xlsx?|csv|txt)$/i;

type Column = {header: string; values: string[]};

const share = (values: string[], test: (value: string) => boolean): number =>
  values.length === 0 ? 0 : values.filter(test).length / values.length;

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
  return promised + 2 * sites + values.length / Math.min(rowCount, SAMPLE_VALUES);
}

function nameScore({header, values}: Column, rowCount: number): number {
  const promised = nameHeaderScore(header);
  if (promised < 0) return 0;
  if (values.length === 0) return promised >= 2 ? promised / 10 : 0;
  const names = share(values, readsAsName);
  const distinct = new Set(values).size / values.length;
  if (promised > 0) return names >= 0.5 || promised >= 4 ? promised * (0.5 + distinct / 2) + names + 1 : 0;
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

/** Values from the whole length of the list, since sorted lists begin with runs of the same thing. */
function sampleValues(rows: string[][], index: number): string[] {
  const step = Math.ceil(rows.length / (20 * SAMPLE_VALUES));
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
): {nameColumn: string | null; urlColumn: string | null} {
  const columns = headers.map((header, index) => ({header, values: sampleValues(rows, index)}));
  const urlColumn = best(columns, column => websiteScore(column, rows.length));
  const others = columns.filter(column => column.header !== urlColumn);
  return {nameColumn: best(others, column => nameScore(column, rows.length)), urlColumn};
}
