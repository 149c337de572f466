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

function everyName(): Map<string, string> {
  // A retired code, such as DD, bears its successor's name.
  const all = LETTERS.flatMap(first => LETTERS.map(second => first + second)).filter(
    code => new Intl.Locale(`und-${code}`).region === code,
  );
  const named = LANGUAGES.flatMap(language => {
    const names = new Intl.DisplayNames(language, {type: 'region', fallback: 'none'});
    return all.flatMap(code =>
      (names.of(code) ? [code, names.of(code) ?? ''] : []).map(name => [foldWords(name), code] as const),
    );
  });
  return new Map([...named, ...Object.entries(OTHER_NAMES)]);
}

/** The ISO 3166 code for a country's code, or its name in a major European language. */
export function countryCode(text: string): string | undefined {
  if (!text.trim()) return undefined;
  codes ??= everyName();
  return codes.get(foldWords(text));
}
