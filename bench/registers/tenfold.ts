import {stringify} from 'csv-stringify/sync';
import type {Layout} from '../../zero-schema/enrich/registers/register.ts';

const ROWS_A_PART = 5000;

/**
 * The register and nine more of its size, as CSV. Each added row has a new ID, the first word of one name with the
 * rest of another, and a third row's address. So every word and place is ten times as common, the hard case for an index.
 */
export function* tenfold({columns, roles}: Layout, rows: readonly string[][]): Generator<Buffer> {
  const [id = 0, name = 0] = [roles.id, roles.name].map(headers => columns.indexOf(headers?.[0] ?? ''));
  yield Buffer.from(stringify([columns]));
  for (let copy = 0; copy < 10; copy++) {
    const wordsAt = (at: number): string[] => rows[at % rows.length]?.[name]?.split(' ') ?? [];
    const mixed = (row: string[], at: number): string[] =>
      row
        .with(id, `${copy}${row[id]}`)
        .with(name, [wordsAt(at + copy * 7919)[0], ...wordsAt(at + copy * 104_729).slice(1)].join(' '));
    for (let start = 0; start < rows.length; start += ROWS_A_PART) {
      const part = rows.slice(start, start + ROWS_A_PART);
      yield Buffer.from(stringify(copy === 0 ? part : part.map((row, at) => mixed(row, start + at))));
    }
  }
}
