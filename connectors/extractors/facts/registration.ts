import {stdnum} from 'stdnum';
import {distinct, doubted, type Fact, type FactReader, weighed} from './fact.ts';
import {joinedLines, lineAt, quoteAround} from './lines.ts';
import {isSomebodyElses} from './ownership.ts';
import {standing} from './standing.ts';
import {ownThings, quoteOfValues, textsIn} from './structured.ts';

type Scheme = {
  name: string;
  /** The words before the number. Empty when the number's own shape tells its scheme. */
  label: string;
  number: string;
  /** The country and name under which `stdnum` knows its check digit. */
  check?: [country: string, kind: string];
  /** A charity register's number comes before a company's, and that before a tax number. */
  rank: 0 | 1 | 2;
};

// biome-ignore format: a table
const SCHEMES: Scheme[] = [
  {name: 'Scottish charity number', label: '', number: 'SC ?0\\d{5}', rank: 0},
  {name: 'Northern Ireland charity number', label: '', number: 'NIC ?1\\d{5}', rank: 0},
  {name: 'Canadian charity number', label: '', number: '\\d{5} ?\\d{4}[ -]?RR ?\\d{4}', check: ['CA', 'bn'], rank: 0},
  {name: 'Irish charity number', label: 'RCN|charity|CRA', number: '20\\d{6}', rank: 0},
  {name: 'New Zealand charity number', label: 'charit(?:y|ies)', number: 'CC ?\\d{5}', rank: 0},
  {name: 'Charity number', label: 'charity(?: commission)?|charitable incorporated organisation|CIO|elusen', number: '(?:1\\d|[2-9])\\d{5}', rank: 0},
  {name: 'EIN', label: 'F?EIN|tax[ -]?id(?:entification)?|employer identification|federal id|501 ?\\(?c\\)? ?\\(?3\\)?', number: '\\d\\d ?[-–] ?\\d{7}', rank: 0},
  {name: 'EIN', label: 'F?EIN', number: '\\d{9}', rank: 0},
  {name: 'ABN', label: 'ABN', number: '\\d\\d ?\\d{3} ?\\d{3} ?\\d{3}', check: ['AU', 'abn'], rank: 0},
  {name: 'Vereinsregister', label: '', number: 'VR ?\\d{3,6}(?: ?B\\b)?', rank: 0},
  {name: 'Vereinsregister', label: 'Vereinsregister(?:nummer)?', number: '\\d{3,6}', rank: 0},
  {name: 'ZVR', label: 'ZVR(?:-Zahl)?', number: '\\d{9,10}', rank: 0},
  {name: 'RNA', label: 'RNA', number: 'W\\d{9}', rank: 0},
  {name: 'KRS', label: 'KRS', number: '\\d{10}', rank: 0},
  {name: 'KvK', label: 'KvK|Kamer van Koophandel|Chamber of Commerce', number: '\\d{8}', rank: 0},
  {name: 'Swiss UID', label: '', number: 'CHE[- ]?\\d{3}\\.?\\d{3}\\.?\\d{3}', check: ['CH', 'uid'], rank: 0},
  {name: 'SIRET', label: 'SIRET', number: '\\d{3} ?\\d{3} ?\\d{3} ?\\d{3} ?\\d\\d', check: ['FR', 'siret'], rank: 0},
  {name: 'SIREN', label: 'SIREN|RCS(?: \\p{L}+)?', number: '\\d{3} ?\\d{3} ?\\d{3}', check: ['FR', 'siren'], rank: 0},
  {name: 'Belgian enterprise number', label: 'BCE|KBO|ondernemingsnummer|d[’\']entreprise', number: '(?:BE ?)?[01]\\d{3}[. ]?\\d{3}[. ]?\\d{3}', check: ['BE', 'vat'], rank: 0},
  {name: 'CIF', label: 'C\\.?I\\.?F|N\\.?I\\.?F', number: '[A-HJNP-SUVW][- ]?\\d\\d\\.?\\d{3}\\.?\\d\\d[\\dA-J]', check: ['ES', 'cif'], rank: 0},
  {name: 'Codice fiscale', label: 'codice fiscale|cod\\. ?fisc|C\\.? ?F', number: '\\d{11}', check: ['IT', 'iva'], rank: 0},
  {name: 'NIPC', label: 'NIPC|NIF|pessoa colec?tiva', number: '5\\d\\d ?\\d{3} ?\\d{3}', check: ['PT', 'nif'], rank: 0},
  {name: 'Swedish organisation number', label: 'org(?:anisations)?\\.? ?(?:nr|nummer)', number: '\\d{6}-\\d{4}', check: ['SE', 'orgnr'], rank: 0},
  {name: 'Norwegian organisation number', label: 'org(?:anisasjons)?\\.? ?(?:nr|nummer)', number: '[89]\\d\\d ?\\d{3} ?\\d{3}', check: ['NO', 'orgnr'], rank: 0},
  {name: 'CVR', label: 'CVR', number: '\\d\\d ?\\d\\d ?\\d\\d ?\\d\\d', check: ['DK', 'cvr'], rank: 0},
  {name: 'Y-tunnus', label: 'Y-tunnus|business id', number: '\\d{7}-\\d', check: ['FI', 'ytunnus'], rank: 0},
  {name: 'IČO', label: 'IČO?', number: '\\d{3} ?\\d\\d ?\\d{3}', check: ['CZ', 'ico'], rank: 0},
  {name: 'Company number', label: 'company|limited by guarantee|registered in (?:England|Scotland|Wales)', number: '(?:SC|NI|OC)\\d{6}|\\d{7,8}', rank: 1},
  {name: 'Handelsregister', label: '', number: 'HR[AB] ?\\d{3,6}(?: ?B\\b)?', rank: 1},
  {name: 'Irish charity tax number', label: '', number: 'CHY ?\\d{4,5}', rank: 1},
  {name: 'RSIN', label: 'RSIN|fiscaal nummer', number: '\\d{4}[. ]?\\d\\d[. ]?\\d{3}', check: ['NL', 'bsn'], rank: 1},
  {name: 'NIP', label: 'NIP', number: '\\d(?:[- ]?\\d){9}', check: ['PL', 'nip'], rank: 2},
  {name: 'Partita IVA', label: 'partita iva|P\\.? ?IVA', number: '(?:IT ?)?\\d{11}', check: ['IT', 'iva'], rank: 2},
  {name: 'German VAT number', label: '', number: 'DE ?\\d{3} ?\\d{3} ?\\d{3}', check: ['DE', 'vat'], rank: 2},
  {name: 'UK VAT number', label: 'VAT', number: '(?:GB ?)?\\d{3} ?\\d{4} ?\\d\\d', check: ['GB', 'vat'], rank: 2},
];

/** What may stand between a label and its number, as in "charity registered in England and Wales, no. 1234567". */
const FILLER = `(?:[\\s.,:#()&/°º-]|registered|registration|reg|in|england|and|wales|scotland|with|the|under|number|num[eé]ro|nummer|no|nr|n|is|id|non-?profit|organi[sz]ation){0,18}?`;
const PATTERNS = SCHEMES.map(scheme => ({
  scheme,
  pattern: new RegExp(
    `(?<![\\p{L}\\d])${scheme.label && `(?:${scheme.label})${FILLER}`}(${scheme.number})(?![\\p{L}\\d]|[ .-]?\\d\\d)`,
    scheme.label ? 'giu' : 'gu',
  ),
}));

type Registration = Fact & {details: {scheme: string; checkDigit: 'right' | 'none'}; rank: number; at: number};

function registrationsIn(text: string): Registration[] {
  // Every scheme has three digits in a row or pairs of them, and most of a page has neither.
  const stretches = [...text.matchAll(/\d\d ?\d[\d ./-]*/g)].map(
    ({0: run, index}) => [Math.max(0, index - 90), index + run.length + 12] as const,
  );
  const found = stretches.flatMap(([from, to]) => {
    const stretch = text.slice(from, to);
    return PATTERNS.flatMap(({scheme: {name, check, rank}, pattern}) =>
      [...stretch.matchAll(pattern)].flatMap(({0: whole, 1: number = '', index}): Registration[] => {
        const at = from + index;
        const isCut = /[\p{L}\d]/u.test((index ? '' : (text[at - 1] ?? '')) + (text[at + whole.length] ?? ''));
        if (isCut || (check && !stdnum[check[0]]?.[check[1]]?.validate(number).isValid)) return [];
        const lineStart = text.lastIndexOf('\n', at) + 1;
        const line = text.slice(lineStart, `${text}\n`.indexOf('\n', at + whole.length)).replaceAll('\n', ' ');
        return [
          {
            value: name === 'EIN' ? number.replace(/^(\d\d)\D*/, '$1-') : number.toUpperCase(),
            quote: quoteAround(line, at - lineStart, at - lineStart + whole.length),
            ...weighed(76 - 3 * rank, [0, name], check !== undefined && [6, 'its check digit is right']),
            details: {scheme: name, checkDigit: check ? 'right' : 'none'},
            rank,
            at,
          },
        ];
      }),
    );
  });
  return [...new Map(found.map(each => [`${each.at} ${each.value}`, each])).values()].sort((a, b) => a.at - b.at);
}

export const readRegistrations: FactReader = (page, {name}) => {
  const inText = registrationsIn(joinedLines(page)).flatMap(found => {
    const line = lineAt(page, found.at);
    if (!line || isSomebodyElses(page, name, line, found.at - line.start)) return [];
    const {confidence, reasons} = weighed(found.confidence, standing(page, line));
    return {...found, confidence, reasons: [...found.reasons, ...reasons]};
  });
  const stated = ownThings(page, name)
    .flatMap(({taxID, vatID}) => textsIn([taxID, vatID].flat()))
    .flatMap(written =>
      registrationsIn(`Tax ID ${written}`).map(found => ({...found, quote: quoteOfValues(page, written)})),
    );
  const all = distinct([...inText, ...stated], ({value}) => value.replace(/\W/g, '')).sort(
    (a, b) => a.rank - b.rank || a.at - b.at,
  );
  const [best] = all;
  const isOneOfMany = all.filter(({details}) => details.scheme === best?.details.scheme).length > 1;
  return all.map(({rank, at, ...fact}, place) =>
    isOneOfMany
      ? doubted(fact, place ? 55 : 65, 'the page gives several')
      : place
        ? doubted(fact, 65, 'a second number')
        : fact,
  );
};
