import type {CountryCode} from 'libphonenumber-js/max';
import {countryNamed, countryOf} from './country.ts';
import {COUNTRY_LETTERS, POSTCODE_FIRST, POSTCODE_LAST, US_STATES} from './postcodes.ts';
import {
  BOX,
  BUILDING_AND_NUMBER,
  CONTINENTAL_STREET,
  NAME_AND_NUMBER,
  NUMBERED_NAME,
  NUMBERED_STREET,
  STREET_END,
  UNNUMBERED,
} from './streets.ts';

export type AddressParts = {street: string; city?: string; region?: string; postcode?: string; country?: string};
export type WrittenAddress = {
  from: number;
  to: number;
  /** As written, on one line. */
  value: string;
  parts: AddressParts;
  /** When the address names it, or its postcode's shape does. */
  country?: CountryCode;
  doubt?: string;
};
type Piece = {text: string; from: number};

/** An address is written in pieces: lines, or parts of a line between commas or bullets. */
const PIECE = /(?:(?!(?<!(?:^|\n)\d+) [-–—~/] |\s*[,|•·●▪♦◦\n]).)+/g;
const SEPARATOR = /^\s*[-–—~/]\s+|^\s+/;
const NO_PART =
  /@|www\.|https?:|©|\d{3}[ .)-]+\d{3}[ .-]\d{4}|\d{4} ?\d{3} ?\d{3}|\b(?:tel|phone|fax|e-?mail|copyright|reserved)\b|[!?]/i;
const COUNTY =
  /shire$|^(?:co\.?|county) |^(?:(?:east|west|north|south|greater) )?(?:kent|essex|surrey|sussex|devon|cornwall|dorset|somerset|norfolk|suffolk|cumbria|middlesex|merseyside|midlands|northumberland|tyne (?:and|&) wear|fife|powys|gwynedd|herts|bucks|berks|hants|lancs|oxon|notts)$/i;
const WITHOUT_POSTCODE = new RegExp(
  `(?<=\\p{Ll}, )(?<region>${US_STATES})(?![\\p{L}\\d]|\\.?[,\\s]{1,3}(?:\\d{5}|[A-Z]{2}))`,
  'gu',
);
const UNIT_FIRST = /^(?:(?:unit|suite|level|lvl|flat|shop|studio) ?\d|\d+ - |\d+(?:st|nd|rd|th) floor)/i;
const REACH = 170;
const MOST_PIECES = 6;

function piecesBefore(text: string, end: number): Piece[] {
  const start = Math.max(0, end - REACH);
  const pieces = [...text.slice(start, end).matchAll(PIECE)].map(({0: whole, index}) => {
    const words = whole.replace(SEPARATOR, '');
    return {text: words.trim(), from: start + index + whole.length - words.length};
  });
  return pieces.filter(piece => /[\p{L}\d]/u.test(piece.text)).slice(-MOST_PIECES);
}

const isPart = (text: string): boolean =>
  text.length <= 70 &&
  !NO_PART.test(text) &&
  !text.includes(':') &&
  (text.match(/(?<![^ ])\p{Ll}{4,}/gu)?.length ?? 0) <= 2;

const cutAt = ({text, from}: Piece, at: number): Piece => ({text: text.slice(at), from: from + at});
const withoutLabel = (piece: Piece): Piece => cutAt(piece, /^.*: */.exec(piece.text)?.[0].length ?? 0);

/** The piece from where a street begins in it. */
function streetIn(whole: Piece, sure: RegExp[], likely: RegExp): Piece | undefined {
  const piece = withoutLabel(whole);
  const starts = sure.map(pattern => piece.text.search(pattern)).filter(at => at >= 0);
  const at =
    (likely.test(piece.text) || (starts.length > 0 && UNIT_FIRST.test(piece.text))) &&
    isPart(piece.text) &&
    !/^(?:19|20)\d\d /.test(piece.text)
      ? 0
      : Math.min(...starts);
  return Number.isFinite(at) && isPart(piece.text.slice(at)) ? cutAt(piece, at) : undefined;
}

/** The pieces from the street to the end of those given. */
function fromStreet(pieces: Piece[], find: (piece: Piece) => Piece | undefined, lead: RegExp): Piece[] {
  let start: Piece[] = [];
  for (let at = pieces.length - 1; at >= 0; at--) {
    const piece = pieces[at] as Piece;
    const street = find(piece);
    const bare = withoutLabel(piece);
    // Only a building, a floor or a second street line comes before the street.
    if (
      start.length &&
      !(
        street?.from === bare.from ||
        (lead.test(bare.text) && isPart(bare.text)) ||
        (street && BUILDING_AND_NUMBER.test(bare.text))
      )
    )
      break;
    if (street || start.length) start = [street ?? bare, ...pieces.slice(at + 1)];
    if (street ? street.from > piece.from : !isPart(piece.text)) break;
  }
  return start;
}

function countryAfter(text: string, end: number): {code: CountryCode; to: number} | undefined {
  const [whole = '', name = ''] =
    /^\.?[,\s|·•–-]{1,3}(\p{Lu}[\p{L}.]*(?: \p{Lu}\p{L}+){0,2})/u.exec(text.slice(end, end + 40)) ?? [];
  const words = name.split(' ');
  for (let count = words.length; name && count > 0; count--) {
    const candidate = words
      .slice(0, count)
      .join(' ')
      .replace(/(?<=\p{L}{2})\.$/u, '');
    const code = countryNamed(candidate);
    if (code) return {code, to: end + whole.length - name.length + candidate.length};
  }
  return undefined;
}

const listed = (pieces: string[]): string => pieces.filter(Boolean).join(', ');
const textsOf = (pieces: Piece[]): string[] => pieces.map(({text}) => text);

/** "12 Mill Lane, Leeds LS1 4AB", given its last part. */
function endingAt(text: string, match: RegExpExecArray, country: CountryCode): WrittenAddress[] {
  const {region: state, postcode} = match.groups ?? {};
  const before = piecesBefore(text, match.index);
  const numbered = fromStreet(
    before,
    piece => streetIn(piece, [NUMBERED_STREET, BOX, BUILDING_AND_NUMBER], NUMBERED_NAME),
    state ? /^(?:suite|unit|level) \w+$/i : UNNUMBERED,
  );
  const named = (piece: Piece): Piece | undefined =>
    streetIn(piece, country === 'CA' ? [CONTINENTAL_STREET] : [], UNNUMBERED);
  const pieces = numbered.length || !postcode ? numbered : fromStreet(before, named, UNNUMBERED);
  if (!pieces[0] || (!postcode && !NUMBERED_STREET.test(pieces[0].text))) return [];

  const lines = textsOf(pieces).filter((line, at) => at < 2 || !countryNamed(line));
  const county = !state && lines.length > 2 && COUNTY.test(lines.at(-1) ?? '') ? lines.pop() : undefined;
  const last = lines.pop() ?? '';
  const joined = !lines.length || /^\d|\d \p{L}/u.test(last) ? (STREET_END.exec(last)?.[0] ?? last) : '';
  const city = last.slice(joined.length).replace(/\.$/, '').trim();
  const region = state ?? county;
  const to = match.index + match[0].length;
  const tail = match[0].replace(/\s+/g, ' ');
  const isOnItsLine = /[\p{L}.] $/u.test(text.slice(match.index - 2, match.index));
  return [
    {
      from: pieces[0].from,
      to,
      value: `${listed([...lines, joined, city, county ?? ''])}${isOnItsLine ? ' ' : ', '}${tail}`,
      parts: {
        street: listed([...lines, joined]),
        ...(city && {city}),
        ...(region && {region}),
        ...(postcode && {postcode}),
      },
      country,
      ...(!postcode && {doubt: 'it has no postcode'}),
    },
  ];
}

/** "Erlenweg 12, 04109 Leipzig", given its last part. */
function continentalAt(text: string, match: RegExpExecArray): WrittenAddress[] {
  const {prefix = '', postcode = '', region} = match.groups ?? {};
  const town = (match.groups?.city ?? '').split(' ');
  const hasCountry = town.length > 1 && countryNamed(town.at(-1) ?? '');
  const city = (hasCountry ? town.slice(0, -1) : town).join(' ');
  const before = piecesBefore(text, match.index).slice(-4);
  const near = before.slice(-1);
  const sure = fromStreet(
    before,
    piece => streetIn(piece, [CONTINENTAL_STREET, BOX], near.includes(piece) ? NAME_AND_NUMBER : /^$/),
    /^$/,
  );
  // Abroad, an English page may translate the street.
  const pieces =
    sure.length || postcode.length < 5
      ? sure
      : fromStreet(near, piece => streetIn(piece, [NUMBERED_STREET], /^$/), /^$/);
  const street = listed(textsOf(pieces));
  const isEnglishStreet = NUMBERED_STREET.exec(text.slice(match.index, match.index + 60))?.index === 0;
  const isYear = /^(?:19|20)\d\d$/.test(postcode) && !CONTINENTAL_STREET.test(street);
  if (!pieces[0] || !/\d|s\/n/.test(street) || isEnglishStreet || isYear) return [];
  const byShape = /[A-Z]$/.test(postcode)
    ? 'NL'
    : /^\d{4}-/.test(postcode)
      ? 'PT'
      : /^\d\d-/.test(postcode)
        ? 'PL'
        : '';
  return [
    {
      from: pieces[0].from,
      to: match.index + match[0].length,
      value: listed([street, match[0].replace(/\s+/g, ' ')]),
      parts: {street, city, postcode, ...(region && {region})},
      country: hasCountry || countryOf(COUNTRY_LETTERS[prefix] ?? (prefix || byShape)),
    },
  ];
}

/** The postal addresses in a text of lines, in order. Each is found from its postcode, and read backwards to its street. */
export function writtenAddresses(text: string): WrittenAddress[] {
  const found = [
    ...POSTCODE_LAST.flatMap(({pattern, country}) =>
      [...text.matchAll(pattern)].flatMap(match => endingAt(text, match, country)),
    ),
    ...[...text.matchAll(POSTCODE_FIRST)].flatMap(match => continentalAt(text, match)),
    ...[...text.matchAll(WITHOUT_POSTCODE)].flatMap(match => endingAt(text, match, 'US')),
  ];
  return found
    .filter(each => found.find(other => other.from < each.to && each.from < other.to) === each)
    .map(each => {
      const country = countryAfter(text, each.to);
      const name = text.slice(each.to, country?.to).replace(/^\P{L}+/u, '');
      return country ? {...each, to: country.to, value: listed([each.value, name]), country: country.code} : each;
    })
    .sort((a, b) => a.from - b.from);
}
