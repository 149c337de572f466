import {isCountry, isPlace, placeKey} from './places.ts';
import {initialsOf, type Name, nameOf, plainWords} from './words.ts';

/** One way to read what somebody typed as a name. `doubt` is what that reading costs, as log-odds. */
export type Reading = Name & {doubt: number /** The countries that the whole text names. */; countries: string[]};

const MOST_CHARACTERS = 400;
const MOST_PARTS = 6;
const BRACKETS = /[([]([^()[\]]*)[)\]]?/g;
const BREAK = /\s*[,;:/]\s*|\s+[-–—]+\s+|\s*[–—]\s*|\s+(?:dba|d\/b\/a|aka|t\/a|through|under|via)\s+/i;
const PARENT = /\s+(?:of|at|from|by) the\s+/i;

const DOUBT = {
  aside: 0.5,
  place: 0.5,
  bracketed: 1.2,
  country: 1.4,
  sponsor: 1.4,
  officialPart: 3,
  part: 2.4,
  laterPart: 3.2,
};

/** Undoes what databases do to names: numeric entities, and UTF-8 that was read as Latin-1. */
function mended(text: string): string {
  return text
    .replace(/&amp;/gi, '&')
    .replace(/&(?:apos|rsquo|quot);/gi, "'")
    .replace(/&#(x?)([\da-f]{2,4});/gi, (_, hex, code) => String.fromCharCode(Number.parseInt(code, hex ? 16 : 10)))
    .replace(/[ÃÅ][\u0080-\u00bf]/g, pair => Buffer.from(pair, 'latin1').toString());
}

const looksShortened = (text: string): boolean => /^\S*\p{Lu}\S*\p{Lu}\S*$/u.test(text.trim());

/** Whether an aside only repeats the name in short, as in "Medical Research Council (MRC)". */
function isShortFor(aside: string, name: string): boolean {
  const letters = plainWords(aside).join('');
  return looksShortened(aside) && letters.length > 1 && letters[0] === initialsOf(nameOf(name).written)[0];
}

/** The whole name, and the name without its asides, its trailing places or its parent bodies. */
export function readingsOf(typed: string, ownPlaces: readonly string[] = []): Reading[] {
  const whole = mended(typed.slice(0, MOST_CHARACTERS));
  const countries = nameOf(whole).words.filter(isCountry);
  const readings = new Map<string, Reading>();
  function add(text: string, doubt: number): void {
    const name = nameOf(text);
    const key = name.words.join(' ');
    if (key && doubt < (readings.get(key)?.doubt ?? Infinity)) readings.set(key, {...name, doubt, countries});
  }
  const isWhere = (text: string): boolean => isPlace(text) || ownPlaces.includes(placeKey(text));

  add(whole, 0);
  // "Parent | Child" names the child.
  const own = whole.split(/[|∣]/).findLast(part => part.trim()) ?? '';
  const bare = own.replace(BRACKETS, ' ').trim();
  const asides = [...own.matchAll(BRACKETS)].map(([, aside = '']) => aside);
  const isHarmless = (aside: string): boolean => looksShortened(aside) || isWhere(aside);
  const base = asides.every(isHarmless) ? DOUBT.aside : DOUBT.bracketed;
  add(own, DOUBT.aside);
  add(bare, base);
  for (const aside of asides.filter(text => !isWhere(text))) {
    add(aside, looksShortened(aside) ? DOUBT.laterPart : looksShortened(bare) ? DOUBT.aside : DOUBT.bracketed);
  }

  const parts = bare.split(BREAK).filter(Boolean).slice(0, MOST_PARTS);
  const endsInPlace = isWhere(parts.at(-1) ?? '');
  for (let end = parts.length - 1; end > 0; end--) {
    const [kept, dropped] = [parts.slice(0, end).join(' '), parts.slice(end)];
    // A town goes before its country or state.
    const isTown = (part: string): boolean => endsInPlace && plainWords(part).length <= 2;
    const onlyPlaces = dropped.every(part => isWhere(part) || isTown(part) || isShortFor(part, kept));
    add(kept, base + (onlyPlaces ? DOUBT.place : DOUBT.part));
  }
  for (const [at, part] of parts.entries()) {
    if (at > 0 && !isWhere(part)) add(part, base + (isShortFor(parts[0] ?? '', part) ? DOUBT.place : DOUBT.laterPart));
  }
  const [child = '', ...parents] = bare.split(PARENT);
  if (parents.length > 0) add(child, base + DOUBT.part);

  // A parent's initials may go first, as in "NIH Fogarty International Center".
  const [, unit] = /^[A-Z]{3,6}[ -](\p{Lu}\p{Ll}+(?: \S+){2,})$/u.exec(bare) ?? [];
  if (unit) add(unit, base + DOUBT.sponsor);

  const words = bare.split(/\s+/);
  for (let count = 1; count <= 3 && count < words.length - 1; count++) {
    if (isWhere(words.slice(-count).join(' '))) add(words.slice(0, -count).join(' '), base + DOUBT.country);
    if (isPlace(words.slice(0, count).join(' '))) add(words.slice(count).join(' '), base + DOUBT.country);
  }
  return [...readings.values()];
}

/** A register's own spelling is trusted, so it is read only whole, without its brackets and without its parent body. */
export function officialReadings(text: string): Reading[] {
  const whole = text.slice(0, MOST_CHARACTERS);
  const bare = whole.replace(BRACKETS, ' ');
  const readings = [{...nameOf(whole), doubt: 0, countries: []}];
  if (bare !== whole) readings.push({...nameOf(bare), doubt: DOUBT.bracketed, countries: []});
  const [unit = '', parent] = bare.split(/, | - /);
  if (parent && unit.includes(' ')) readings.push({...nameOf(unit), doubt: DOUBT.officialPart, countries: []});
  return readings.filter(({words}) => words.length > 0);
}
