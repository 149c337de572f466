import type {Reading} from './readings.ts';
import {GENERIC_WORDS, OFFSHOOTS, OPTIONAL_WORDS} from './vocabulary.ts';
import {initialsOf, likeness, type Name, stemOf} from './words.ts';

/** How much a word's stem tells, from near 0 for one that is everywhere to 1 for the rarest. */
export type Rarity = (stem: string) => number;

const SLIGHT_WEIGHT = 0.12;
const GENERIC_WEIGHT = 0.4;
const OFFSHOOT_WEIGHT = 0.6;
/** Initials fit many names, but seldom one whose other words agree too. */
const INITIALS_CREDIT = {alone: 0.87, inName: 0.96};

function weightOf(word: string, rarity: Rarity): number {
  if (/^\d+$/.test(word)) return 1;
  if (OFFSHOOTS.has(word)) return OFFSHOOT_WEIGHT;
  if (OPTIONAL_WORDS.has(word) || (word.length === 1 && word < '\u0080')) return SLIGHT_WEIGHT;
  return Math.min(rarity(stemOf(word)), GENERIC_WORDS.has(word) ? GENERIC_WEIGHT : 1);
}

/** A name, and how well each of its words has been found in the other. */
type Side = Name & {found: number[]};

const sideOf = ({words, written, form}: Name): Side => ({words, written, form, found: words.map(() => 0)});

/** One word on this side for several on the other: written together, or as initials. */
function pairRuns(one: Side, many: Side): void {
  for (const [at, word] of one.written.entries()) {
    for (let start = 0; start < many.words.length - 1 && !one.found[at]; start++) {
      if (many.written[start]?.[0] !== word[0]) continue;
      for (let end = start + 1; end < many.words.length && !many.found[start] && !many.found[end]; end++) {
        const run = many.written.slice(start, end + 1);
        const isJoined = run.join('') === word;
        if (!isJoined && initialsOf(run) !== word) continue;
        one.found[at] = isJoined
          ? 1
          : one.words.length > 1 && run.length > 2
            ? INITIALS_CREDIT.inName
            : INITIALS_CREDIT.alone;
        many.found.fill(one.found[at], start, end + 1);
      }
    }
  }
}

function pairWords(a: Side, b: Side, credit: (x: string, y: string) => number): void {
  for (const [at, word] of a.words.entries()) {
    for (let other = 0; other < b.words.length && !a.found[at]; other++) {
      if (!b.found[other]) a.found[at] = b.found[other] = credit(word, b.words[other] ?? '');
    }
  }
}

function tally({words, found}: Side, rarity: Rarity): {shared: number; left: number} {
  let [shared, left] = [0, 0];
  for (const [at, word] of words.entries()) {
    // A word that is said twice is not missing the second time.
    if (!found[at] && words.some((other, place) => other === word && found[place])) continue;
    const weight = weightOf(word, rarity);
    shared += weight * (found[at] ?? 0);
    left += weight * (1 - (found[at] ?? 0));
  }
  return {shared, left};
}

/** What each circumstance adds to the log-odds of a match, or takes away. */
const ODDS = {
  base: 2.5,
  /** For each unit of weight that the names share. */
  shared: 0.5,
  /** For the share of a name that the other lacks, and for that part's weight. The register's words count for more. */
  oursShare: 9.5,
  theirsShare: 11,
  oursLeft: 0.8,
  theirsLeft: 1,
  both: 2,
  /** For words in another order, or for only a generic one moved, as in "Oxford University". */
  order: 1,
  moved: 0.6,
  exact: 1,
  form: 0.3,
  abroad: 2.5,
};
const TELLING_NAME = 0.8;

/** Every country has its "Ministry of Health", so a name of common words does not stand for any one country's. */
const isAbroad = ({countries}: Reading, {words}: Reading, rarity: Rarity): boolean =>
  countries.length > 0 &&
  !words.some(word => countries.includes(word)) &&
  words.reduce((sum, word) => sum + weightOf(word, rarity) ** 2, 0) < TELLING_NAME;

/** The log-odds, on the names alone, that two readings are of one organisation. */
export function nameOdds(ours: Reading, theirs: Reading, rarity: Rarity): number {
  const [a, b] = [sideOf(ours), sideOf(theirs)];
  pairWords(a, b, (x, y) => (x === y ? 1 : 0));
  pairRuns(a, b);
  pairRuns(b, a);
  pairWords(a, b, likeness);
  const [our, their] = [tally(a, rarity), tally(b, rarity)];
  const shared = Math.min(our.shared, their.shared);
  const unshared = ({left, shared: own}: typeof our): number => left / (left + own);
  const isSpeltAlike = ours.written.join('') === theirs.written.join('');
  const inOrder = (side: Side, other: Side): string => side.words.filter(word => other.words.includes(word)).join();
  const tellingOrder = (side: Side, other: Side): string =>
    side.words.filter(word => !GENERIC_WORDS.has(word) && other.words.includes(word)).join();
  return (
    ODDS.base +
    ODDS.shared * Math.min(shared, 3) -
    ODDS.oursShare * unshared(our) -
    ODDS.theirsShare * unshared(their) -
    ODDS.oursLeft * our.left -
    ODDS.theirsLeft * their.left -
    // Each has a word that the other lacks, as "North Side" and "South Side" do.
    ODDS.both * Math.min(our.left, their.left, 1) -
    (inOrder(a, b) === inOrder(b, a) ? 0 : tellingOrder(a, b) === tellingOrder(b, a) ? ODDS.moved : ODDS.order) +
    (isSpeltAlike ? ODDS.exact : 0) -
    (ours.form === theirs.form ? 0 : ODDS.form) -
    (isAbroad(ours, theirs, rarity) ? ODDS.abroad : 0) -
    ours.doubt -
    theirs.doubt
  );
}
