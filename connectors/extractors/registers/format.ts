import type {Roles} from '../../../zero-schema/enrich/registers/register.ts';
import type {ColumnType} from '../../../zero-schema/sheets/records/cell.ts';
import type {Entry} from './rank.ts';

/** A column that can be filled in from. `show` puts a code into words. */
export type Offered = {label: string; type?: ColumnType; show?(text: string): string};

/** A well-known register's file. */
export type Format = {
  /** A file with all of these headers, in any case, is one. */
  signature: readonly string[];
  roles: Roles;
  /** By header, the most useful first. */
  columns: Record<string, Offered>;
  /** What columns alone cannot say about a row. */
  adjust(entry: Entry, cell: (header: string) => string): Entry;
};

/** For numeric codes, with or without their leading zeros. One that is not listed stays as it is. */
export const coded =
  (words: Record<number, string>) =>
  (code: string): string =>
    words[Number(code)] ?? code;
