import {countryCode} from '../../../zero-schema/core/countries.ts';
import {oncePerText} from '../../../zero-schema/core/remember.ts';
import type {Agreement} from '../../../zero-schema/enrich/registers/identity.ts';
import {STREET_WORDS} from './vocabulary.ts';
import {nameOf, plainWords} from './words.ts';

const STATES = `AL Alabama,AK Alaska,AZ Arizona,AR Arkansas,CA California,CO Colorado,CT Connecticut,DE Delaware,
DC District of Columbia,FL Florida,GA Georgia,HI Hawaii,ID Idaho,IL Illinois,IN Indiana,IA Iowa,KS Kansas,KY Kentucky,
LA Louisiana,ME Maine,MD Maryland,MA Massachusetts,MI Michigan,MN Minnesota,MS Mississippi,MO Missouri,MT Montana,
NE Nebraska,NV Nevada,NH New Hampshire,NJ New Jersey,NM New Mexico,NY New York,NC North Carolina,ND North Dakota,OH Ohio,
OK Oklahoma,OR Oregon,PA Pennsylvania,PR Puerto Rico,RI Rhode Island,SC South Carolina,SD South Dakota,TN Tennessee,
TX Texas,UT Utah,VT Vermont,VA Virginia,WA Washington,WV West Virginia,WI Wisconsin,WY Wyoming`;

export const placeKey = (text: string): string => nameOf(text).words.join(' ');

const STATE_NAMES = new Map(STATES.split(/,\s*/).map(state => [state.slice(0, 2), placeKey(state.slice(3))]));

export const regionKey = (text: string): string => STATE_NAMES.get(text.trim().toUpperCase()) ?? placeKey(text);

const STATE_CODES = new Map([...STATE_NAMES].map(([code, name]) => [name, code]));

export const stateCode = (text: string): string | undefined => STATE_CODES.get(regionKey(text));

export const countryKey = (text: string): string =>
  countryCode(text) ??
  countryCode(
    text
      .replace(/^\s*(?:the |people.?s |p\.? ?r\.? |republic of |kingdom of )+| federation$/gi, '')
      .replace(/^korea$/i, 'KR'),
  ) ??
  '';

/** Whether this word, in its usual spelling, is a country. */
export const isCountry = oncePerText(
  (word: string): boolean => (word.length > 2 || word === 'uk') && countryKey(word) !== '',
);

/** Whether this is all a country's or an American state's name or code. */
export const isPlace = (text: string): boolean =>
  (text.trim().length > 2 || text === text.toUpperCase()) &&
  (countryKey(text) !== '' || isCountry(placeKey(text)) || stateCode(text) !== undefined);

/** An American code counts by its first five digits, whose leading zeros a spreadsheet may have dropped. */
export function postcodeKey(text: string): string {
  const zip = /^(\d{3,5})(?:[- ]?\d{4})?$/.exec(text.trim())?.[1];
  const key = zip ? zip.padStart(5, '0') : plainWords(text).join('');
  return /^0*$/.test(key) ? '' : key;
}

const streetWords = (text: string): string[] =>
  plainWords(text.replace(/\bp\.? ?o\.? box\b/i, 'box')).map(word => STREET_WORDS.get(word) ?? word);

const STREET_KINDS = new Set([...STREET_WORDS.values()].filter(word => !/\d/.test(word)));

/** A post box says nothing against a street address. */
export function compareStreets(ours: string, theirs: string): Agreement {
  const [a, b] = [streetWords(ours), streetWords(theirs)];
  if (a.length === 0 || b.length === 0) return 'unknown';
  if (a.join('') === b.join('')) return 'agrees';
  const [house, other] = [a, b].map(words => words.find(word => /^\d/.test(word)));
  const named = (word: string): boolean => word !== house && !STREET_KINDS.has(word) && word.length > 1;
  const sharesName = a.some(word => named(word) && b.includes(word));
  if (house && house === other) return sharesName ? 'agrees' : 'close';
  if (a.includes('box') !== b.includes('box')) return 'unknown';
  return a.slice(0, 4).some(word => named(word) && word !== 'box' && b.slice(0, 4).includes(word))
    ? 'close'
    : 'differs';
}
