import type {ConnectorInput} from '../../connector.ts';
import {codeParam, type Query, Unsendable} from '../shared/params.ts';

const COUNTRIES =
  'ALL AR AT AU BE BR CA CH CL CN DE DK ES FI FR GB HK ID IN IT JP KR MX MY NL NO NZ PH PL PT RU SA SE TR TW US ZA'.split(
    ' ',
  );
const LANGUAGES = (
  'ar bg bn ca cs da de en en-gb es et eu fi fr gl gu he hi hr hu is it jp kn ko lt lv ml mr ms nb nl pa pl pt-br ' +
  'pt-pt ro ru sk sl sr sv ta te th tr uk vi zh-hans zh-hant'
).split(' ');
const BRAVE_SPELLING: Record<string, string> = {
  ja: 'jp',
  no: 'nb',
  pt: 'pt-br',
  zh: 'zh-hans',
  'zh-tw': 'zh-hant',
  'zh-hk': 'zh-hant',
};

/** The language and country as Brave spells them. It takes only those on its lists. */
export function bravePlace(input: ConnectorInput): Query {
  const country = codeParam(input, 'country')?.toUpperCase().replace(/^UK$/, 'GB');
  if (country && !COUNTRIES.includes(country)) {
    throw new Unsendable(`Brave does not offer the country ${country}. Use one of ${COUNTRIES.join(', ')}.`);
  }
  const typed = codeParam(input, 'language')?.toLowerCase();
  if (!typed) return {country};
  const language = [typed === 'pt' && country === 'PT' ? 'pt-pt' : typed, typed.replace(/-.*/, '')]
    .map(code => BRAVE_SPELLING[code] ?? code)
    .find(code => LANGUAGES.includes(code));
  if (!language) throw new Unsendable(`Brave does not offer the language ${typed}. Leave it empty, or use another.`);
  return {search_lang: language, country};
}
