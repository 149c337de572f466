import type {Sheet} from '../../../zero-schema/schema.ts';
import {isIdHeader} from '../../../zero-schema/sheets/export/id-column.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {looseKey} from './loose-key.ts';
import type {KnownRecord} from './read-sheet.ts';

/** A column that both the file and the sheet have. `index` is its place in the file. */
export type SharedColumn = {id: string; name: string; header: string; index: number};

export type KeyCandidate = SharedColumn & {doubt: string | null};

type Identity = Pick<Sheet, 'nameColumnId' | 'websiteColumnId'>;

type Trial = SharedColumn & {
  /** Its values count the rows of the file. */
  isRunning: boolean;
  isUnique: boolean;
  /** How many of the sampled rows have a value that the sheet has too. */
  pairs: number;
  /** The one record that each sampled row points to. */
  found: (KnownRecord | undefined)[];
};

const SAMPLE_ROWS = 2000;
/** Each costs an index of the whole sheet. */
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

function trialOf(column: SharedColumn, keys: string[], isRunning: boolean, records: readonly KnownRecord[]): Trial {
  const held = records.map(record => cellText(record, column.id).trim());
  const holders = Map.groupBy(records, (_, at) => looseKey(held[at] ?? ''));
  const matches = keys.map(key => (key && holders.get(looseKey(key))) || []);
  const found = matches.map(near => (near.length === 1 ? near[0] : undefined));
  const pairs = matches.filter(near => near.length > 0).length;
  // Records that were added by hand have no key yet, and may be many.
  const filled = held.filter(Boolean);
  return {...column, isRunning, found, pairs, isUnique: tellsApart(keys) && tellsApart(filled)};
}

/** The share of its pairs in which the other columns, by a majority, point to another record. */
function outvoted(trial: Trial, voters: readonly Trial[]): number {
  const weight = (record: KnownRecord | undefined, row: number): number =>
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
  const known = ({found}: Trial): number => found.filter(record => record && cellText(record, trial.id).trim()).length;
  const pairsFew = voters.some(voter => !voter.isRunning && trial.pairs < known(voter) / 2);
  return pairsFew ? `${name} pairs few of the rows that the sheet already has, so they would be added again.` : null;
}

/** The columns that could be the key, best first. `wantedId` is always tried, and comes first unless it is in doubt. */
export function rankKeys(
  shared: readonly SharedColumn[],
  rows: readonly string[][],
  records: readonly KnownRecord[],
  sheet: Identity,
  wantedId: string | null,
): KeyCandidate[] {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const live = records.filter(({life}) => life === 'live');
  const trials = shared
    .map(column => {
      const keys = sample.map(row => (row[column.index] ?? '').trim());
      const isRunning = keys.length > 1 && keys.every((key, at) => key === String(Number(keys[0]) + at));
      const rank = rankOf(column, keys, isRunning, sheet) + (tellsApart(keys) ? 0 : 10);
      return {column, keys, isRunning, distinct: new Set(keys).size, rank: column.id === wantedId ? -1 : rank};
    })
    .sort((a, b) => a.rank - b.rank || Number(a.isRunning) - Number(b.isRunning) || b.distinct - a.distinct)
    .slice(0, MOST_TRIED)
    .map(({column, keys, isRunning}) => trialOf(column, keys, isRunning, live));
  const voters = trials.filter(({isUnique}) => isUnique);
  return trials
    .map(trial => {
      const {id, name, header, index} = trial;
      return {id, name, header, index, doubt: doubtAbout(trial, voters)};
    })
    .sort((a, b) => Number(a.doubt !== null) - Number(b.doubt !== null));
}
