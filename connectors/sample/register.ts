import {ORGANISATIONS, type Organisation} from './organisations.ts';

const COLUMNS = [
  'Number',
  'Name',
  'Also known as',
  'City',
  'Country',
  'Website',
  'Income',
  'Assets',
  'Field',
  'Status',
];

const FORMS: Record<string, string> = {'United States': ' Inc', 'United Kingdom': ' Ltd', Germany: ' e.V.'};

type Listing = {name: string; alias?: string; city: string; website?: string};

/** How the register lists an organisation: plainly, under another spelling, among namesakes, or not at all. */
function listingsOf({name, host, city, country, quirk}: Organisation, at: number): Listing[] {
  const official = `${name}${FORMS[country] ?? ''}`.toUpperCase();
  const website = `https://${host}`;
  if (quirk === 'no-address' || quirk === 'broken-address') return [{name: official, city, website}];
  if (quirk === 'no-news') return ['Albany', 'Bunbury', 'Geraldton'].map(town => ({name: official, city: town}));
  const ways: Listing[][] = [
    [{name: `THE ${official}`, city, website}],
    [{name: official, city}],
    [{name: `${name.split(' ').at(-1)} Holdings`.toUpperCase(), alias: name, city, website}],
    [{name: official.replace('FOUNDATION', 'FDN').replace(' AND ', ' & '), city}],
    [
      {name: `${official} (NORTH)`, city},
      {name: `${official} (SOUTH)`, city},
    ],
    [
      {name: official, city, website},
      {name: `FRIENDS OF ${name.toUpperCase()}`, city},
    ],
    [],
  ];
  return ways[at % ways.length] ?? [];
}

/** The invented register that comes with the sample. */
export function sampleRegister(): {columns: string[]; rows: string[][]} {
  const listed = ORGANISATIONS.flatMap((org, at) => listingsOf(org, at).map(listing => ({...listing, org})));
  const rows = listed.map(({name, alias = '', city, website = '', org: {country, topic}}, at) => {
    const income = 40_000 + ((at * 7919) % 97) * 31_250;
    const field = topic.charAt(0).toUpperCase() + topic.slice(1);
    const status = at % 11 === 10 ? 'Removed' : 'Registered';
    return [
      `SR-${41_007 + at * 13}`,
      name,
      alias,
      city,
      country,
      website,
      `${income}`,
      `${income * (2 + (at % 5))}`,
      field,
      status,
    ];
  });
  return {columns: COLUMNS, rows};
}
