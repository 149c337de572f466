import {foldWords} from '../../core/fold.ts';
import {oncePerText} from '../../core/remember.ts';
import type {Column, Sheet} from '../../schema.ts';
import {FIELDS, fieldOf} from '../fields/fields.ts';
import type {Pack} from './pack.ts';

/** The columns of one sheet that a pack reads and fills. Any may be absent. */
export type Binding = {name?: Column; website?: Column; target?: Column; match?: Column; others: Column[]};

const plain = (name: string): string => name.trim().toLowerCase();

export const columnNamed = (columns: readonly Column[], name: string): Column | undefined =>
  columns.find(column => column.name === name) ?? columns.find(column => plain(column.name) === plain(name));

/** A website pack whose target is "Website" fills the column that it reads, whatever a sheet calls it. */
const mendsWebsite = (pack: Pack): boolean => fieldOf(pack).isWebsite === true && plain(pack.target) === 'website';

/** `columns` are the sheet's live ones. */
export function bindPack(pack: Pack, sheet: Sheet, columns: readonly Column[]): Binding {
  const byId = (id: string | null | undefined): Column | undefined => columns.find(column => column.id === id);
  const {identity} = pack;
  const website = identity.website ? columnNamed(columns, identity.website) : byId(sheet.websiteColumnId);
  return {
    name: identity.name ? columnNamed(columns, identity.name) : byId(sheet.nameColumnId),
    website,
    target:
      byId(sheet.targets[pack.key]) ?? (mendsWebsite(pack) ? website : undefined) ?? columnNamed(columns, pack.target),
    match: byId(sheet.targets[String(pack.settings?.matchedBy)]),
    others: identity.others.flatMap(name => columnNamed(columns, name) ?? []),
  };
}

const isCountryHeader = oncePerText((name: string): boolean => FIELDS.country.headers?.test(foldWords(name)) === true);

export const countryColumn = (columns: readonly Column[]): Column | undefined =>
  columns.find(({name}) => isCountryHeader(name));
