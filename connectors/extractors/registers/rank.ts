import type {Agreement, Aspect, Comparison, Identity} from '../../../zero-schema/enrich/registers/identity.ts';
import {siteOf} from '../../../zero-schema/sheets/duplicates/identity-keys.ts';
import {nameOdds, type Rarity} from './compare-names.ts';
import {compareStreets, countryKey, placeKey, postcodeKey, regionKey} from './places.ts';
import {officialReadings, type Reading, readingsOf} from './readings.ts';
import {plainWords} from './words.ts';

/** A register's row, as far as matching goes. */
export type Entry = {
  id: string;
  identity: Identity;
  /** Its first name is its parent's, and its second only says which branch it is, as a campus or a town does. */
  isBranch?: boolean;
};

export type Match<Row extends Entry = Entry> = {
  entry: Row;
  /** 0 to 100. */
  confidence: number;
  reasons: string[];
  comparison: Comparison[];
};

/** A record, read once for all its candidates. */
export type Sought = {identity: Identity; readings: (Reading & {text: string})[]};

const MOST_NAMES = 8;
const ALIAS_DOUBT = 0.7;
const SECOND_NAME_DOUBT = 1.2;
const SETTLED = 99;
const FOR_A_PERSON = 1;
/** Below these log-odds a row is not worth a person's look. */
const WORTH_A_LOOK = -2.5;

export function soughtOf(identity: Identity): Sought {
  const places = [placeKey(identity.city), regionKey(identity.region)].filter(Boolean);
  const readings = identity.names
    .slice(0, MOST_NAMES)
    .flatMap((text, at) =>
      readingsOf(text, places).map(reading => ({...reading, text, doubt: reading.doubt + (at ? ALIAS_DOUBT : 0)})),
    );
  return {identity, readings};
}

/** Equal for "04-2103594", "EIN 042103594" and the 42103594 that a spreadsheet makes of it. */
export const numberKey = (text: string): string =>
  plainWords(text.replace(/^.*\/(?=[^/]{6,}$)/, ''))
    .join('')
    .replace(/^(?:ein|(?:registered)?charity(?:number|no)?|no)(?=\d)/, '')
    .replace(/^0+/, '');

/** A host that is somebody's own. On a platform it is nobody's, so the whole address counts and settles nothing. */
export function domainKey(website: string): string {
  const site = website ? siteOf(website) : undefined;
  return site ? (site.isTenant ? site.key : site.host) : '';
}

/** A page deep in a site may be one tenant's among many, even on a host that is not a known platform. */
function isOwnDomain(ours: string, theirs: string): boolean {
  const [a, b] = [siteOf(ours), siteOf(theirs)];
  const isFrontPage = (site: typeof a): boolean => /^[^/]+(?:\/(?:[a-z]{2}|home))?\/?$/.test(site?.key ?? '');
  return !a?.isTenant && !b?.isTenant && (a?.key === b?.key || (isFrontPage(a) && isFrontPage(b)));
}

const byKey =
  (keyOf: (text: string) => string) =>
  (ours: string, theirs: string): Agreement => {
    const [a, b] = ours && theirs ? [keyOf(ours), keyOf(theirs)] : [];
    return a && b ? (a === b ? 'agrees' : 'differs') : 'unknown';
  };

type Clue = {
  aspect: Exclude<Aspect, 'name' | 'number'>;
  compare(ours: string, theirs: string): Agreement;
  odds: Partial<Record<Agreement, number>>;
};

/** Organisations move and give their accountant's address, so a place that differs counts less than one that agrees. */
const CLUES: readonly Clue[] = [
  {aspect: 'website', compare: byKey(domainKey), odds: {agrees: 3, differs: -1.5}},
  {aspect: 'street', compare: compareStreets, odds: {agrees: 3.5, close: 0.7, differs: -0.2}},
  {aspect: 'city', compare: byKey(placeKey), odds: {agrees: 1.5, differs: -1}},
  {aspect: 'region', compare: byKey(regionKey), odds: {agrees: 0.3, differs: -3.5}},
  {aspect: 'postcode', compare: byKey(postcodeKey), odds: {agrees: 1.2, differs: -0.2}},
  {aspect: 'country', compare: byKey(countryKey), odds: {agrees: 0.3, differs: -3.5}},
];

function compareNumbers(ours: readonly string[], theirs: readonly string[]): Comparison {
  const keys = ours.map(numberKey).filter(Boolean);
  const same = keys.length > 0 ? theirs.find(number => keys.includes(numberKey(number))) : undefined;
  // A number of another kind, as from another country's register, says nothing.
  const isAlike = (a: string, b: string): boolean =>
    a.replace(/\d/g, '') === b.replace(/\d/g, '') && Math.abs(a.length - b.length) <= 1;
  const isSameKind = keys.some(key => theirs.some(number => isAlike(key, numberKey(number))));
  const agreement = same ? 'agrees' : isSameKind ? 'differs' : 'unknown';
  return {aspect: 'number', ours: ours.join(', '), theirs: same ?? theirs[0] ?? '', agreement};
}

function compareNames({identity, readings}: Sought, names: readonly string[], rarity: Rarity): Weighed {
  let best = {odds: -20, ours: identity.names[0] ?? '', theirs: names[0] ?? ''};
  // A branch is often listed under its parent's name, with its own as the second.
  const spellings = names.length === 2 ? [...names, names.join(' ')] : names;
  for (const [at, theirs] of spellings.entries()) {
    for (const official of officialReadings(theirs)) {
      for (const reading of readings) {
        if (reading.doubt + official.doubt > 6 - best.odds) continue;
        const odds = nameOdds(reading, official, rarity) - (at ? SECOND_NAME_DOUBT : 0);
        if (odds > best.odds) best = {odds, ours: reading.text, theirs};
      }
    }
  }
  const {odds, ours, theirs} = best;
  const agreement = !ours ? 'unknown' : odds >= 3 ? 'agrees' : odds >= -4 ? 'close' : 'differs';
  return {odds, comparison: [{aspect: 'name', ours, theirs, agreement}]};
}

type Weighed = {odds: number; comparison: Comparison[]};

function weigh(sought: Sought, {identity: theirs, isBranch}: Entry, rarity: Rarity): Weighed {
  const ours = sought.identity;
  const {odds: byName, comparison} = compareNames(sought, theirs.names, rarity);
  const number = compareNumbers(ours.numbers, theirs.numbers);
  let odds = byName + (number.agreement === 'differs' ? -3 : 0);
  comparison.push(number);
  for (const clue of CLUES) {
    const {aspect} = clue;
    const agreement = ours[aspect] && theirs[aspect] ? clue.compare(ours[aspect], theirs[aspect]) : 'unknown';
    odds += clue.odds[agreement] ?? 0;
    comparison.push({aspect, ours: ours[aspect], theirs: theirs[aspect], agreement});
  }
  const isOnlyBranchName = isBranch && comparison[0]?.theirs === theirs.names[1];
  if (isOnlyBranchName || number.agreement === 'differs') odds = Math.min(odds, FOR_A_PERSON);
  if (number.agreement === 'agrees') odds = Math.max(odds, WORTH_A_LOOK) + 5;
  return {odds, comparison: comparison.filter(line => line.ours || line.theirs)};
}

const agreementOn = ({comparison}: Weighed, aspect: Aspect): Agreement | undefined =>
  comparison.find(line => line.aspect === aspect)?.agreement;

function reasonsOf({comparison}: Weighed): string[] {
  const list = new Intl.ListFormat('en-GB');
  const say = (agreement: Agreement, opening: string): string[] => {
    const aspects = comparison.filter(line => line.agreement === agreement).map(({aspect}) => aspect);
    return aspects.length > 0 ? [`${opening} ${list.format(aspects)}`] : [];
  };
  return [...say('agrees', 'Same'), ...say('close', 'Similar'), ...say('differs', 'Different')];
}

export type RankOptions = {
  rarity?: Rarity;
  /** The entries include every row of the register that has the record's number or domain. */
  isComplete?: boolean;
  /** Keeps even the unlikely, for a person who is searching by hand. */
  keepsAll?: boolean;
  most?: number;
};

/** The one row with the record's number, or else with its domain. */
function settle<Row extends Weighed & {entry: Entry}>(
  sought: Sought,
  rows: Row[],
  isComplete: boolean,
): [Row, string] | [] {
  const [numbered, ...alsoNumbered] = rows.filter(row => agreementOn(row, 'number') === 'agrees');
  if (numbered) return alsoNumbered.length === 0 ? [numbered, 'The only row with this number'] : [];
  const [hosted, ...alsoHosted] = rows.filter(row => agreementOn(row, 'website') === 'agrees');
  if (!hosted || alsoHosted.length > 0 || !isComplete || agreementOn(hosted, 'number') === 'differs') return [];
  const isOwn = isOwnDomain(sought.identity.website, hosted.entry.identity.website);
  return isOwn ? [hosted, 'The only row with this domain'] : [];
}

/**
 * The likely entries, best first. Each one's confidence is its share of all the odds, "none of these" included, so a
 * close runner-up lowers it.
 */
export function rank<Row extends Entry>(
  sought: Sought,
  entries: readonly Row[],
  options: RankOptions = {},
): Match<Row>[] {
  const {rarity = () => 0.8, isComplete = false, keepsAll = false, most = 5} = options;
  const weighed = entries
    .map(entry => ({entry, ...weigh(sought, entry, rarity)}))
    .sort((a, b) => b.odds - a.odds)
    // Rows with one id are one organisation under several names.
    .filter(({entry}, at, all) => all.findIndex(other => other.entry.id === entry.id) === at);
  const [settled, why] = settle(sought, weighed, isComplete);
  const total = weighed.reduce((sum, {odds}) => sum + Math.exp(odds), 1);
  const matchOf = (row: (typeof weighed)[number]): Match<Row> => {
    const share = Math.min(Math.floor((100 * Math.exp(row.odds)) / total), SETTLED - 1);
    const rival = weighed.find(other => other !== row);
    const isClose = !settled && rival && Math.abs(rival.odds - row.odds) < 1.5;
    return {
      entry: row.entry,
      confidence: row === settled ? SETTLED : Math.max(1, settled ? 1 : share),
      reasons: [
        ...(why && row === settled ? [why] : []),
        ...reasonsOf(row),
        ...(isClose ? ['Another row fits about as well'] : []),
      ],
      comparison: row.comparison,
    };
  };
  const floor = Math.max(WORTH_A_LOOK, (weighed[0]?.odds ?? 0) - 5);
  const others = weighed.filter(row => row !== settled && (keepsAll || (!settled && row.odds >= floor)));
  return [...(settled ? [settled] : []), ...others].slice(0, most).map(matchOf);
}
