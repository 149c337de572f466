import type {CountryCode} from 'libphonenumber-js/max';

const either = (codes: string, names: string): string =>
  [
    ...names.split(/,\s*/).flatMap(name => [name, name.toUpperCase()]),
    ...codes
      .split(/\s+/)
      .map(code => (code.length === 2 ? `${code[0]}\\.?[${code[1]}${code[1]?.toLowerCase()}]` : code)),
  ].join('|');

export const US_STATES = either(
  `AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND OH OK OR PA PR
  RI SC SD TN TX UT VT VA WA WV WI WY`,
  `Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, District of Columbia, Florida, Georgia,
  Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland, Massachusetts, Michigan, Minnesota,
  Mississippi, Missouri, Montana, Nebraska, Nevada, New Hampshire, New Jersey, New Mexico, New York, North Carolina,
  North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania, Puerto Rico, Rhode Island, South Carolina, South Dakota, Tennessee,
  Texas, Utah, Vermont, West Virginia, Virginia, Washington, Wisconsin, Wyoming, Calif, Fla, Mass, Ill`,
);
const PROVINCES = either(
  'AB BC MB NB NL NS NT NU ON PE QC SK YT',
  `Alberta, British Columbia, Manitoba, New Brunswick, Newfoundland and Labrador, Newfoundland, Nova Scotia, Ontario, Ont,
  Prince Edward Island, Quebec, Québec, Saskatchewan, Yukon`,
);
const AUSTRALIAN_STATES = either(
  'NSW VIC QLD SA WA TAS NT ACT',
  'New South Wales, Victoria, Queensland, South Australia, Western Australia, Tasmania, Northern Territory, Vic, Qld, Tas',
);

const ending = (source: string): RegExp => new RegExp(`(?<![\\w#/-])${source}(?![\\w@]|-\\d)`, 'g');

/** Where an address ends with its postcode, whose shape tells the country. */
export const POSTCODE_LAST: {country: CountryCode; pattern: RegExp}[] = [
  {
    country: 'US',
    pattern: ending(`(?<region>${US_STATES})\\.?[,\\s]{1,3}(?:USA?,?\\s)?(?<postcode>\\d{5}(?: ?[-–] ?\\d{4})?)`),
  },
  {
    country: 'CA',
    pattern: ending(
      `(?:\\(?(?<region>${PROVINCES})[.)]?[,\\s]{1,3})?(?:Canada[,.\\s]{1,3})?(?<postcode>[ABCEGHJ-NPRSTVXY]\\d[A-Z][ -]?\\d[A-Z]\\d)`,
    ),
  },
  {
    country: 'AU',
    pattern: ending(`(?<region>${AUSTRALIAN_STATES})\\.?[,\\s]{1,3}(?:Australia,?\\s)?(?<postcode>\\d{4})`),
  },
  {country: 'GB', pattern: ending('(?<postcode>[A-PR-UWYZ][A-HK-Y]?\\d[A-Z\\d]? ?\\d[ABD-HJLNP-UW-Z]{2})')},
  {country: 'IE', pattern: ending('(?<postcode>(?:[AC-FHKNPRTV-Y]\\d\\d|D6W) (?=\\d*[A-Z])[\\dAC-FHKNPRTV-Y]{4})')},
  {country: 'NZ', pattern: ending('(?<postcode>\\d{4})(?=[,\\s]{1,3}(?:New Zealand|Aotearoa|NZ\\b))')},
];

const TOWN_WORD = "\\p{Lu}[\\p{L}'’-]+";
const JOINER = '(?:am|an der|im|ob der|in|de|del|de la|la|le|sur|en|di|da|do|aan den|aan de|op|nad|upon)';

/** Most of Europe writes the postcode before the town, some with the country's letter before that. */
export const POSTCODE_FIRST = new RegExp(
  `(?<![\\w./+-])(?:(?<prefix>[A-Z]{1,2}) ?[-–] ?)?(?<postcode>\\d{4} ?[A-Z]{2}(?=,? [\\p{Lu}'’])|\\d{4}-\\d{3}|\\d\\d-\\d{3}|\\d{3} \\d\\d|\\d{4,5})(?:,| [-–])?[ \\n]` +
    `(?<city>(?:['’]s[- ]|St\\.? )?${TOWN_WORD}(?: (?:${JOINER} )?(?!Tel|Fax|Fon\\b|Phone|Tél|E-?[Mm]ail|Mail)${TOWN_WORD}){0,2})(?: \\((?<region>\\p{Lu}[\\p{L} ]{1,20})\\))?`,
  'gu',
);

/** The letters of cars, which addresses still use. */
export const COUNTRY_LETTERS: Record<string, string> = {
  D: 'DE',
  A: 'AT',
  F: 'FR',
  B: 'BE',
  I: 'IT',
  E: 'ES',
  L: 'LU',
  S: 'SE',
  N: 'NO',
};
