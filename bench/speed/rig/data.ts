import {hash} from 'node:crypto';
import {createWriteStream} from 'node:fs';
import {pipeline} from 'node:stream/promises';
import {stringify} from 'csv-stringify/sync';

const PLACES = ['Heron', 'Otter', 'Alder', 'Moss', 'Fern', 'Wren', 'Héloïse', 'Saltmarsh', 'Kestrel', 'Larch', 'Osier'];
const KINDS = ['Foundation', 'Trust', 'Fund', 'Society', 'Institute', 'Alliance', 'Council'];
const THEMES = ['wetlands', 'literacy', 'housing', 'public health', 'the arts', 'open data', 'food', 'clean air'];

type Draw = (below: number) => number;

const pick = (draw: Draw, words: readonly string[]): string => words[draw(words.length)] ?? '';
const DAYS = Array.from({length: 3650}, (_, day) => new Date(Date.UTC(2015, 0, 1 + day)).toISOString().slice(0, 10));
const SUMS = Array.from({length: 60_000}, (_, fifties) => (fifties * 50).toLocaleString('en'));
const CHUNK_ROWS = 1000;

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
  Income: draw => pick(draw, SUMS),
  Spending: draw => pick(draw, SUMS),
  Grants: draw => String(draw(900)),
  Theme: draw => pick(draw, THEMES),
  'Second theme': draw => (draw(3) === 0 ? '' : pick(draw, THEMES)),
  Contact: (_, row) => `office@fund${row}.example`,
  Telephone: draw => `01632 96${String(draw(10_000)).padStart(4, '0')}`,
  'Last grant': draw => pick(draw, DAYS),
  Reviewed: draw => pick(draw, DAYS),
  Status: draw => pick(draw, ['active', 'dormant', 'unknown']),
  Notes: draw => (draw(2) === 0 ? '' : `Funds ${pick(draw, THEMES)}, and "small" grants`),
};

export const HEADERS = Object.keys(COLUMNS);

/** The row at a position, counted from 1. It is the same in every run and at every size. */
export function rowAt(position: number): string[] {
  const noise = hash('sha512', String(position - 1), 'buffer');
  let used = 0;
  const draw: Draw = below => noise.readUInt16BE(2 * used++) % below;
  return Object.values(COLUMNS).map(cell => cell(draw, position));
}

export const nameAt = (position: number): string => rowAt(position)[0] ?? '';

/** A piece of text for each thousand positions, so that a large table is never held whole. */
export function* inChunks(size: number, write: (positions: number[]) => string): Generator<string> {
  for (let start = 0; start < size; start += CHUNK_ROWS) {
    yield write(Array.from({length: Math.min(CHUNK_ROWS, size - start)}, (_, at) => start + at + 1));
  }
}

export function writeCsv(file: string, size: number): Promise<void> {
  const output = createWriteStream(file);
  output.write(stringify([HEADERS]));
  return pipeline(
    inChunks(size, positions => stringify(positions.map(rowAt))),
    output,
  );
}
