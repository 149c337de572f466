import {type CountryCode, isSupportedCountry} from 'libphonenumber-js/max';
import {countriesIn, countryCode} from '../../../zero-schema/core/countries.ts';
import {oncePer} from '../../../zero-schema/core/remember.ts';
import {languageOf, type Page} from '../../pages/load-page.ts';
import type {Subject} from './fact.ts';
import {joinedLines} from './lines.ts';
import {POSTCODE_LAST} from './postcodes.ts';

/** Where a language is mostly written. */
const HOMES: Record<string, string> = {en: 'US', sv: 'SE', da: 'DK', nb: 'NO', cs: 'CZ', el: 'GR', uk: 'UA', ca: 'ES'};
/** Country domains that are sold for their letters. */
const VANITY = /^(?:io|co|ai|tv|me|fm|ly|cc|to|ws|gg|sh|so|ac|nu)$/;

const dialable = (code = ''): CountryCode | undefined => (isSupportedCountry(code) ? code : undefined);
const asCode = (text = ''): CountryCode | undefined => dialable(text.toUpperCase());

/** By its code, or its name in a major European language. */
export const countryOf = (text: string | undefined): CountryCode | undefined =>
  asCode(text) ?? dialable(countryCode(text ?? ''));

/** In running text, two letters are more often a word or a state than a country. */
export const countryNamed = (name: string): CountryCode | undefined =>
  name.replace(/\W/g, '').length > 2 || /^U\.?[KS]/.test(name) ? countryOf(name) : undefined;

const ENGLISH = countriesIn('en');
export const countryName = (code: CountryCode): string => ENGLISH.get(code) ?? code;

function ofDomain({address}: Page): CountryCode | undefined {
  const ending = new URL(address).hostname.split('.').at(-1) ?? '';
  return ending.length === 2 && !VANITY.test(ending) ? countryOf(ending) : undefined;
}

const ofPostcodes = oncePer((page: Page): CountryCode[] =>
  POSTCODE_LAST.filter(({pattern}) => joinedLines(page).search(pattern) >= 0).map(({country}) => country),
);

/** The country that the list or the domain states. */
export const statedCountry = (page: Page, {country}: Subject): CountryCode | undefined =>
  countryOf(country) ?? ofDomain(page);

/** The countries whose ways of writing a number the page may follow, likeliest first. */
export function likelyCountries(page: Page, subject: Subject): CountryCode[] {
  const [language = '', region] = (languageOf(page) || 'en').toLowerCase().split(/[-_]/);
  const known = [countryOf(subject.country), ofDomain(page), ...ofPostcodes(page)].filter(code => code !== undefined);
  // Templates say "en-US" wherever they are used, so the language counts only when nothing else does.
  const spoken = [asCode(region), asCode(HOMES[language] ?? language)].filter(code => code !== undefined);
  return [...new Set(known.length ? known : spoken)];
}
