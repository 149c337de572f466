import type {FactName, FactReading} from '../../../zero-schema/sheets/fields/field.ts';
import {addressPart, readAddresses} from './address.ts';
import {readDescriptions} from './description.ts';
import {readEmails} from './email.ts';
import type {FactReader} from './fact.ts';
import {readFounded} from './founded.ts';
import {patternReader} from './pattern.ts';
import {readLeaders, readPeople} from './people.ts';
import {readPhones} from './phone.ts';
import {readRegistrations} from './registration.ts';
import type {Section} from './sections.ts';

/** Each fact's reader, and the pages to try in turn after the homepage. A second "team" is for the board's page. */
const FACTS: Record<FactName, [FactReader, ...Section[]]> = {
  description: [readDescriptions, 'about'],
  email: [readEmails, 'contact', 'imprint'],
  phone: [readPhones, 'contact', 'imprint'],
  address: [readAddresses, 'contact', 'imprint'],
  'registration-number': [readRegistrations, 'imprint', 'about', 'contact'],
  founded: [readFounded, 'about', 'about'],
  leader: [readLeaders, 'team', 'about', 'team', 'imprint'],
  people: [readPeople, 'team', 'about', 'team'],
};

export function readerOf(reading: FactReading): FactReader {
  if ('pattern' in reading) return patternReader(reading.pattern);
  return reading.part ? addressPart(reading.part) : FACTS[reading.fact][0];
}

export function sectionsFor(reading: FactReading): readonly Section[] {
  if ('pattern' in reading) return reading.on;
  const [, ...sections] = FACTS[reading.fact];
  return sections;
}
