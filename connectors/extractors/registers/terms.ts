import {crc32} from 'node:zlib';
import type {Identity} from '../../../zero-schema/enrich/registers/identity.ts';
import {placeKey, postcodeKey, regionKey} from './places.ts';
import {domainKey, numberKey, type Sought} from './rank.ts';
import {officialReadings} from './readings.ts';
import {initialsOf, type Name, stemOf} from './words.ts';

/**
 * A register's index lists the rows under each term. A posting is a row's number times `TAGS`, plus a tag: under a
 * word, how many words the name has; under a key, more of the key's hash.
 */
export const TAGS = 16;

export type Term = {term: string; tag: number};

/** Keys that are nearly unique share this many terms, so that the index has far fewer terms than the register rows. */
const BUCKETS = 2 ** 16;

function keyTerm(kind: '#' | '=', key: string): Term {
  const hash = crc32(key);
  return {term: kind + (hash % BUCKETS).toString(36), tag: Math.floor(hash / BUCKETS) % TAGS};
}

export const idTerm = (id: string): Term => keyTerm('#', numberKey(id));

/** Under these are all the rows with one of this organisation's numbers, or its domain. */
export const settlingTerms = ({numbers, website}: Identity): Term[] =>
  [...numbers.map(numberKey), domainKey(website)].filter(Boolean).map(key => keyTerm('#', key));

const wholeTerm = ({written}: Name): Term => keyTerm('=', written.join(''));

export const wholeTerms = ({readings}: Sought): Term[] => readings.map(wholeTerm);

export function placeTerms({city, region, postcode}: Identity): string[] {
  const keys = [city && placeKey(city), region && regionKey(region), postcode && postcodeKey(postcode)];
  return keys.flatMap((key, at) => (key ? `@${at}${key.slice(0, 60)}` : []));
}

/** Every term under which a row is listed, once each. */
export function termsOf(id: string, identity: Identity): Term[] {
  const others = identity.numbers.filter(number => number !== id);
  const terms = [idTerm(id), ...settlingTerms({...identity, numbers: others})];
  const stems = new Set<string>();
  for (const name of identity.names.flatMap(officialReadings)) {
    terms.push(wholeTerm(name));
    if (name.written.length >= 3) terms.push(keyTerm('=', initialsOf(name.written)));
    for (const stem of name.words.map(stemOf)) {
      if (!stems.has(stem)) terms.push({term: stem, tag: Math.min(name.words.length, TAGS - 1)});
      stems.add(stem);
    }
  }
  for (const term of placeTerms(identity)) terms.push({term, tag: 0});
  return terms;
}
