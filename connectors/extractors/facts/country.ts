import {type CountryCode, getCountries, isSupportedCountry} from 'libphonenumber-js/max';
import {oncePer} from '../../../zero-schema/core/remember.ts';
import {languageOf, type Page} from '../../pages/load-page.ts';
import {fold} from '../../pages/words.ts';
import type {Subject} from './fact.ts';
import {joinedLines} from './lines.ts';
import {POSTCODE_LAST} from './postcodes.ts';

const LANGUAGES = 'en de fr es it pt nl sv da nb fi pl cs'.split(' ');
const ALSO_CALLED: Partial<Record<CountryCode, string>> = {
  GB: 'uk, u k, gbr, great britain, britain, england, scotland, wales, northern ireland',
  US: 'usa, u s a, u s, united states of america',
  NL: 'the netherlands, holland',
  CZ: 'czech republic',
  IE: 'republic of ireland',
  TR: 'turkey',
};
/** Where a language is mostly written. */
const HOMES: Record<string, string> = {en: 'US', sv: 'SE', da: 'DK', nb: 'NO', cs: 'CZ', el: 'GR', uk: 'UA', ca: 'ES'};
/** Country domains that are sold for their letters. */
const VANITY = /^(?:io|co|ai|tv|me|fm|ly|cc|to|ws|gg|sh|so|ac|nu)$/;
let codes: Map<string, CountryCode> | undefined;

/** The country with this name, in a major European language. */
export function countryNamed(name: string): CountryCode | undefined {
  codes ??= new Map([
    ...LANGUAGES.toReversed().flatMap(language => {
      const names = new Intl.DisplayNames(language, {type: 'region'});
      return getCountries().map(code => [fold(names.of(code) ?? code), code] as const);
    }),
    ...Object.entries(ALSO_CALLED).flatMap(([code, names]) =>
      names.split(', ').map(each => [each, code as CountryCode] as const),
    ),
  ]);
  return codes.get(fold(name));
}

const asCode = (text = ''): CountryCode | undefined => [text.trim().toUpperCase()].find(code => isSupportedCountry(code));

export const countryOf = (text: string | null | undefined): CountryCode | undefined =>
  text ? (asCode(text) ?? countryNamed(text)) : undefined;

const ENGLISH = new Intl.DisplayNames('en', {type: 'region'});
export const countryName = (code: CountryCode): string => ENGLISH.of(code) ?? code;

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
