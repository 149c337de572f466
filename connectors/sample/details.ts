import type {Organisation} from './organisations.ts';
import {hash, nth} from './text.ts';

type Person = {name: string; title: string};
export type Details = {
  email: string;
  /** As the site writes it. */
  phone: string;
  /** Further numbers of the same exchange, for a fax and for other people's lines. */
  otherPhone(line: number): string;
  street: string;
  postcode: string;
  /** In lines. */
  address: string[];
  /** With its label. */
  registration: string | null;
  founded: number;
  /** The leader comes first. */
  people: Person[];
};

type Place = [postcode: string, phone: string, region?: string];

/** Each # is a digit. Numbers are in the ranges that are kept for fiction, where a country has one. */
// biome-ignore format: a table
const PLACES: Record<string, Place> = {
  Leeds: ['LS1 4ZX', '0113 496 0###'], Glasgow: ['G2 9ZX', '0141 496 0###'], Bristol: ['BS1 9ZX', '0117 496 0###'],
  Norwich: ['NR2 9ZX', '020 7946 0###'], Cardiff: ['CF10 9ZX', '029 2018 0###'], Sheffield: ['S1 9ZX', '0114 496 0###'],
  York: ['YO1 9ZX', '0113 496 0###'], Aberdeen: ['AB10 9ZX', '0131 496 0###'], Belfast: ['BT1 9ZX', '028 9649 6###'],
  Baltimore: ['21201', '(410) 555-01##', 'MD'], Chicago: ['60604', '(312) 555-01##', 'IL'], Portland: ['97204', '(503) 555-01##', 'OR'],
  Boston: ['02110', '(617) 555-01##', 'MA'], Atlanta: ['30303', '(404) 555-01##', 'GA'], Denver: ['80202', '(303) 555-01##', 'CO'],
  Toronto: ['M5V 9Z9', '(416) 555-01##', 'ON'], Halifax: ['B3J 9Z9', '(902) 555-01##', 'NS'],
  Melbourne: ['3000', '(03) 5550 0###', 'VIC'], Perth: ['6000', '(08) 7010 0###', 'WA'], Wellington: ['6011, New Zealand', '+64 4 499 00##'],
  Dublin: ['D02 X0X0', '+353 1 555 00##'], Cork: ['T12 X0X0', '+353 21 455 00##'],
  Leipzig: ['04109', '030 23125 ###'], Graz: ['8010', '+43 316 0000 ##'], Nantes: ['44000', '02 61 91 00 ##'],
  Liège: ['4000', '+32 4 200 00 ##'], Ghent: ['9000', '+32 9 200 00 ##'], Utrecht: ['3511 ZX', '030 200 00##'],
  Zaragoza: ['50001', '+34 976 00 00 ##'], Valencia: ['46001', '+34 960 00 00 ##'],
};

// biome-ignore format: a table
const WORDS = {
  en: {box: 'hello', street: '{n} Tallow Lane', titles: ['Chief Executive', 'Deputy Director', 'Grants Officer', 'Chair of Trustees']},
  de: {box: 'info', street: 'Erlenbruchweg {n}', titles: ['Geschäftsführung', 'Projektleitung und Referentin', 'Schatzmeister', 'Vorsitzende']},
  fr: {box: 'contact', street: '{n} rue des Saules-Clairs', titles: ['Directrice générale', 'Chargé de mission', 'Trésorier', 'Secrétaire']},
  es: {box: 'hola', street: 'Calle del Almendro Viejo, {n}', titles: ['Directora general', 'Coordinador de proyectos', 'Tesorero', 'Secretaria']},
  nl: {box: 'info', street: 'Wilgenrietkade {n}', titles: ['Algemeen directeur', 'Medewerker projecten', 'Penningmeester', 'Voorzitter']},
};
const GIVEN = ['Marit', 'Osric', 'Idris', 'Thessa', 'Noor', 'Lucan', 'Ysolde', 'Bram', 'Anouk', 'Teodor', 'Perpetua'];
const FAMILY = ['Quillfeather', 'Harrowmere', 'Vantongel', 'Okonde-Vale', 'Brindlewick', 'Sarrowby', 'Delacorne'];

const REGISTRATIONS: Record<string, string> = {
  'United Kingdom': 'Registered charity no. 199####',
  'United States': 'EIN 00-00#####',
  Germany: 'Vereinsregister VR 99###',
  Austria: 'ZVR 99999####',
  Netherlands: 'KvK 9999####',
  France: 'RNA W99999####',
};

function withDigits(pattern: string, number: number): string {
  return pattern.replace(/#+/, run => String(number % 10 ** run.length).padStart(run.length, '0'));
}

export function detailsOf(org: Organisation): Details {
  const seed = hash(org.host);
  const [postcode = '', phone = '', region] = PLACES[org.city] ?? [];
  const words = WORDS[org.language];
  const street = words.street.replace('{n}', String(2 + (seed % 88)));
  const town =
    org.language === 'en' ? `${org.city}${region ? `, ${region}` : ''} ${postcode}` : `${postcode} ${org.city}`;
  const registration = REGISTRATIONS[org.country];
  return {
    email: `${words.box}@${org.host}`,
    phone: withDigits(phone, seed),
    otherPhone: line => withDigits(phone, seed + line),
    street,
    postcode: postcode.split(',')[0] ?? '',
    address: [street, town],
    registration: registration ? withDigits(registration, seed) : null,
    founded: 1948 + (seed % 70),
    people: words.titles.map((title, at) => ({name: `${nth(GIVEN, seed + 3 * at)} ${nth(FAMILY, seed + at)}`, title})),
  };
}
