import {parsePhoneNumberFromString} from 'libphonenumber-js/max';
import {z} from 'zod';
import type {Field} from '../../../zero-schema/sheets/fields/field.ts';
import {currentValues, type Entity} from './entity.ts';

/** `written` is the value as Wikidata has it. A person's `value` is their entry's id, until their name is looked up. */
export type Stated = {value: string; written: string; property: string; doubt: number; isEntry?: true};

const YEAR_PRECISION = 9;
const Time = z.object({time: z.string(), precision: z.number().min(YEAR_PRECISION)});
const Text = z.union([z.string(), z.object({text: z.string()}).transform(({text}) => text)]);
const Entry = z.object({id: z.string()});

const TIDIED: Record<string, (written: string) => string> = {
  P968: address => address.replace(/^mailto:/i, ''),
  P1329: number => parsePhoneNumberFromString(number)?.formatInternational() ?? number,
};
/** What changes goes stale there unseen: contact details, and above all who leads. */
const DOUBTS: Record<string, number> = {P968: 20, P1329: 20, P6375: 24, P169: 26, P1037: 26};
const USUAL_DOUBT = 6;

function stated(given: unknown, property: string): Stated[] {
  const about = {property, doubt: DOUBTS[property] ?? USUAL_DOUBT};
  const [text, time, entry] = [
    Text.safeParse(given).data,
    Time.safeParse(given).data?.time,
    Entry.safeParse(given).data?.id,
  ];
  if (text) return [{...about, value: TIDIED[property]?.(text) ?? text, written: text}];
  const year = /^\+0*(\d{3,4})-/.exec(time ?? '')?.[1];
  if (time && year) return [{...about, value: year, written: time}];
  return entry ? [{...about, value: entry, written: entry, isEntry: true}] : [];
}

/** The values of the first of a field's properties that an entry has. */
export const valuesOf = (entity: Entity, {wikidata = []}: Field): Stated[] =>
  wikidata
    .map(property => currentValues(entity, property).flatMap(each => stated(each, property)))
    .find(all => all.length) ?? [];
