import {createHash} from 'node:crypto';

const PLACES = ['Heron', 'Otter', 'Alder', 'Moss', 'Fern', 'Wren', 'Héloïse', 'Saltmarsh', 'Kestrel', 'Larch', 'Osier'];
const KINDS = ['Foundation', 'Trust', 'Fund', 'Society', 'Institute', 'Alliance', 'Council'];
const THEMES = ['wetlands', 'literacy', 'housing', 'public health', 'the arts', 'open data', 'food', 'clean air'];

type Draw = (below: number) => number;

const pick = (draw: Draw, words: readonly string[]): string => words[draw(words.length)] ?? '';
const day = (draw: Draw): string => new Date(Date.UTC(2015, 0, 1 + draw(3650))).toISOString().slice(0, 10);

/** Twenty columns such as a funder's list has. A fifth of the websites are missing. */
const COLUMNS: Record<string, (draw: Draw, row: number) => string> = {
  Name: (draw, row) => `${pick(draw, PLACES)} ${pick(draw, KINDS)} ${(row * 48_271) % 1_000_003}`,
  Website: (draw, row) => (draw(5) === 0 ? '' : `https://www.fund${row}.example`),
  Kind: draw => pick(draw, KINDS),
  Town: draw => `${pick(draw, PLACES)}ford`,
  Region: draw => `${pick(draw, PLACES)}shire`,
  Postcode: draw => `AB${draw(99)} ${draw(9)}CD`,
  Registration: draw => String(100_000 + draw(60_000)),
  Founded: draw => String(1900 + draw(125)),
  Staff: draw => String(draw(400)),
  Income: draw => (draw(60_000) * 50).toLocaleString('en'),
  Spending: draw => (draw(60_000) * 50).toLocaleString('en'),
  Grants: draw => String(draw(900)),
  Theme: draw => pick(draw, THEMES),
  'Second theme': draw => (draw(3) === 0 ? '' : pick(draw, THEMES)),
  Contact: (_, row) => `office@fund${row}.example`,
  Telephone: draw => `01632 96${String(draw(10_000)).padStart(4, '0')}`,
  'Last grant': day,
  Reviewed: day,
  Status: draw => pick(draw, ['active', 'dormant', 'unknown']),
  Notes: draw => (draw(2) === 0 ? '' : `Funds ${pick(draw, THEMES)}, and "small" grants`),
};

export type Table = {headers: string[]; rows: string[][]};

/** The same table in every run, and the smaller is the head of the larger. */
export function makeTable(size: number): Table {
  const rows = Array.from({length: size}, (_, index) => {
    const noise = createHash('sha512').update(String(index)).digest();
    let used = 0;
    const draw: Draw = below => noise.readUInt16BE(2 * used++) % below;
    return Object.values(COLUMNS).map(cell => cell(draw, index + 1));
  });
  return {headers: Object.keys(COLUMNS), rows};
}
