import type {Sheet} from '../../../zero-schema/schema.ts';
import {isIdHeader} from '../../../zero-schema/sheets/export/id-column.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {Follow} from '../../core/http/progress.ts';
import {looseKey} from './loose-key.ts';
import {readRecords} from './read-sheet.ts';

/** A column that both the file and the sheet have. `index` is its place in the file. */
export type SharedColumn = {id: string; name: string; header: string; index: number};

export type KeyCandidate = SharedColumn & {doubt: string | null};

type Identity = Pick<Sheet, 'id' | 'nameColumnId' | 'websiteColumnId'>;

/** A record, with its texts in the columns that are tried. */
type Held = {texts: string[]};

type Trial = SharedColumn & {
  /** Its place among the columns that are tried. */
  place: number;
  /** Its values count the rows of the file. */
  isRunning: boolean;
  isUnique: boolean;
  /** How many of the sampled rows have a value that the sheet has too. */
  pairs: number;
  /** The one record that each sampled row points to. */
  found: (Held | undefined)[];
};

export const SAMPLE_ROWS = 2000;
/** How many of a column's values in the sheet show whether they repeat. */
const SAMPLE_VALUES = 20_000;
/** Each is read for the whole sheet. */
const MOST_TRIED = 12;
const ROW_NUMBER = /^(#|no\.?|nr\.?|n[°º]|row|line|index|rank|position|s\/?n|lfd\.? ?nr\.?|column \d+)$/i;
const CODE = /^(?=.*\d)[\w-]+$/;
const CODE_HEADER = /\b(number|no|nr|code|key|ein|duns|lei|siren|kvk|abn)\b|nummer/i;
const NO_KEY = /zip|post|phone|tel\b|telefon|fax|mobile|date|year/i;

/** Most are filled in, and few repeat: a list has the odd duplicate. */
function tellsApart(keys: readonly string[]): boolean {
  const filled = keys.filter(Boolean);
  return filled.length >= keys.length / 2 && filled.length - new Set(filled).size <= Math.floor(filled.length / 4);
}

/** Lower is likelier to be the key that the user's own system goes by. */
function rankOf(
  {id, name, header}: SharedColumn,
  keys: readonly string[],
  isRunning: boolean,
  sheet: Identity,
): number {
  if (id === sheet.websiteColumnId) return 3;
  if (id === sheet.nameColumnId) return 2;
  if (isIdHeader(name) || isIdHeader(header)) return 0;
  if (isRunning || ROW_NUMBER.test(header)) return 5;
  const filled = keys.filter(Boolean);
  if (NO_KEY.test(header) || !filled.every(key => CODE.test(key))) return 4;
  // Without a label, a plain number could as well be an amount.
  const isSerial = new Set(filled).size === keys.length && filled.every(key => /[a-z]/i.test(key));
  return isSerial || CODE_HEADER.test(header) ? 1 : 4;
}

type Tried = {column: SharedColumn; keys: string[]; isRunning: boolean};

async function tryOnSheet(sql: Sql, sheetId: string, tried: readonly Tried[], follow: Follow): Promise<Trial[]> {
  const lookouts = tried.map(each => ({
    ...each,
    holders: new Map(each.keys.map(key => [looseKey(key), [] as Held[]])),
    // Records that were added by hand have no key yet, and may be many.
    filled: [] as string[],
  }));
  const columnIds = tried.map(({column}) => column.id);
  for await (const page of follow(readRecords(sql, sheetId, columnIds))) {
    const live = page.filter(({life}) => life === 'live');
    for (const [place, {holders, filled}] of lookouts.entries()) {
      for (const record of live) {
        const text = record.texts[place]?.trim() ?? '';
        if (text && filled.length < SAMPLE_VALUES) filled.push(text);
        const near = holders.get(looseKey(text));
        if (near && near.length < 2) near.push(record);
      }
    }
  }
  return lookouts.map(({column, keys, isRunning, holders, filled}, place) => {
    const matches = keys.map(key => (key && holders.get(looseKey(key))) || []);
    const found = matches.map(near => (near.length === 1 ? near[0] : undefined));
    const pairs = matches.filter(near => near.length > 0).length;
    return {...column, place, isRunning, found, pairs, isUnique: tellsApart(keys) && tellsApart(filled)};
  });
}

/** The share of its pairs in which the other columns, by a majority, point to another record. */
function outvoted(trial: Trial, voters: readonly Trial[]): number {
  const weight = (record: Held | undefined, row: number): number =>
    voters.reduce((sum, {found, isRunning}) => sum + (record && found[row] === record ? (isRunning ? 0.5 : 1) : 0), 0);
  const lost = trial.found.filter(
    (own, row) => own && voters.some(({found}) => found[row] !== own && weight(found[row], row) > weight(own, row)),
  );
  return lost.length / Math.max(1, trial.pairs);
}

function doubtAbout(trial: Trial, voters: readonly Trial[]): string | null {
  const {name} = trial;
  if (!trial.isUnique) return `${name} is often empty or repeated, so it cannot tell the records apart.`;
  if (outvoted(trial, voters) > 0.05)
    return `${name} seems to have been renumbered: it pairs rows with records that are other organisations.`;
  const known = ({found}: Trial): number => found.filter(record => record?.texts[trial.place]?.trim()).length;
  const pairsFew = voters.some(voter => !voter.isRunning && trial.pairs < known(voter) / 2);
  return pairsFew ? `${name} pairs few of the rows that the sheet already has, so they would be added again.` : null;
}

/** The columns that could be the key, best first. `wantedId` is always tried, and comes first unless it is in doubt. */
export async function rankKeys(
  sql: Sql,
  shared: readonly SharedColumn[],
  sample: readonly string[][],
  sheet: Identity,
  wantedId: string | null,
  follow: Follow,
): Promise<KeyCandidate[]> {
  const tried = shared
    .map(column => {
      const keys = sample.map(row => (row[column.index] ?? '').trim());
      const isRunning = keys.length > 1 && keys.every((key, at) => key === String(Number(keys[0]) + at));
      const rank = rankOf(column, keys, isRunning, sheet) + (tellsApart(keys) ? 0 : 10);
      return {column, keys, isRunning, distinct: new Set(keys).size, rank: column.id === wantedId ? -1 : rank};
    })
    .sort((a, b) => a.rank - b.rank || Number(a.isRunning) - Number(b.isRunning) || b.distinct - a.distinct)
    .slice(0, MOST_TRIED);
  const trials = await tryOnSheet(sql, sheet.id, tried, follow);
  const voters = trials.filter(({isUnique}) => isUnique);
  return trials
    .map(trial => {
      const {id, name, header, index} = trial;
      return {id, name, header, index, doubt: doubtAbout(trial, voters)};
    })
    .sort((a, b) => Number(a.doubt !== null) - Number(b.doubt !== null));
}
