import type {Fact, KnownRegister, Layout, Role, Roles} from '../../../zero-schema/enrich/registers/register.ts';
import {identityFrom} from '../../../zero-schema/enrich/registers/roles.ts';
import {CCEW} from './ccew.ts';
import type {Format, Offered} from './format.ts';
import {IRS} from './irs.ts';
import type {Entry} from './rank.ts';

const FORMATS: Record<KnownRegister, Format> = {irs: IRS, ccew: CCEW};

/** Shorter ids, such as row numbers, would meet a list's registration numbers by chance. */
const LEAST_NUMBER_LENGTH = 5;

const among = (columns: readonly string[], header: string): string | undefined =>
  columns.find(column => column.toLowerCase() === header.toLowerCase());

/** The roles, as far as a file has their columns. */
export const rolesAmong = (columns: readonly string[], roles: Roles): Roles =>
  Object.fromEntries(
    Object.entries(roles).map(([role, headers]) => [role, headers.flatMap(header => among(columns, header) ?? [])]),
  );

export function knownLayout(columns: string[]): Layout | undefined {
  for (const [known, {signature, roles}] of Object.entries(FORMATS) as [KnownRegister, Format][]) {
    if (signature.every(header => among(columns, header))) return {columns, known, roles: rolesAmong(columns, roles)};
  }
  return undefined;
}

/** Every column that can be filled in from. Of a known register, those with words of their own come first. */
export function offeredColumns({columns, roles, known}: Layout): (Offered & {column: string})[] {
  const described = Object.entries(known ? FORMATS[known].columns : {}).flatMap(([header, offered]) => {
    const column = among(columns, header);
    return column ? {...offered, column} : [];
  });
  const others = columns.filter(column => !described.some(offered => offered.column === column));
  return [
    ...described,
    ...others.map(column => ({column, label: column === roles.name?.[0] ? 'Official name' : column})),
  ];
}

export type RowReader = {entryOf(cells: readonly string[]): Entry; factsOf(cells: readonly string[]): Fact[]};

export function rowReader(layout: Layout): RowReader {
  const {columns, roles, known} = layout;
  const places = new Map(columns.map((column, at) => [column.toLowerCase(), at]));
  const placeOf = (header: string): number => places.get(header.toLowerCase()) ?? -1;
  const byRole = new Map(Object.entries(roles).map(([role, headers]) => [role, headers.map(placeOf)]));
  const offered = offeredColumns(layout);
  return {
    entryOf(cells) {
      const cellsOf = (role: Role): string[] =>
        (byRole.get(role) ?? []).map(at => cells[at]?.trim() ?? '').filter(Boolean);
      const [id = ''] = cellsOf('id');
      const identity = identityFrom(cellsOf);
      if (id.length >= LEAST_NUMBER_LENGTH) identity.numbers.unshift(id);
      const entry = {id, identity};
      return known ? FORMATS[known].adjust(entry, header => cells[placeOf(header)]?.trim() ?? '') : entry;
    },
    factsOf: cells =>
      offered.flatMap(({column, label, show}) => {
        const text = cells[placeOf(column)]?.trim();
        const value = text && (show?.(text) ?? text);
        return value ? {column, label, value} : [];
      }),
  };
}
