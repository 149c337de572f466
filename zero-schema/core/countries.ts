import {foldWords} from './fold.ts';

const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt'];
const OTHER_NAMES = {
  uk: 'GB',
  england: 'GB',
  scotland: 'GB',
  wales: 'GB',
  'northern ireland': 'GB',
  'great britain': 'GB',
  usa: 'US',
  'u s': 'US',
  'u s a': 'US',
  'united states of america': 'US',
  'the netherlands': 'NL',
  holland: 'NL',
  'czech republic': 'CZ',
  turkey: 'TR',
};
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

let codes: Map<string, string> | undefined;

/** Each country's ISO 3166 code, and its name in a language. */
export function countriesIn(language: string): Map<string, string> {
  const names = new Intl.DisplayNames(language, {type: 'region', fallback: 'none'});
  // A retired code, such as DD, bears its successor's name.
  const all = LETTERS.flatMap(first => LETTERS.map(second => first + second)).filter(
    code => names.of(code) && new Intl.Locale(`und-${code}`).region === code,
  );
  return new Map(all.map(code => [code, names.of(code) ?? code]));
}

function everyName(): Map<string, string> {
  const named = LANGUAGES.flatMap(language => [...countriesIn(language)]).flatMap(([code, name]) =>
    [code, name].map(each => [foldWords(each), code] as const),
  );
  return new Map([...named, ...Object.entries(OTHER_NAMES)]);
}

/** The ISO 3166 code for a country's code, or its name in a major European language. */
export function countryCode(text: string): string | undefined {
  if (!text.trim()) return undefined;
  codes ??= everyName();
  return codes.get(foldWords(text));
}
