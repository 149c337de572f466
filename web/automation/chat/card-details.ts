import type {JsonObject} from '../../../zero-schema/core/json.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';

/** How the open sheet words a filter, and what it calls an id. */
export type Wording = {filter(filter: Filter): string; name(id: string): string};

/** The title and the cost say these. */
const SAID = /^(sheetId|seen|cap|bundleKey|packKey|gesture|after|least)$/;
/** With old and new values on show, these add nothing. */
const WRITTEN = /^(text|rows|cells)$/;

const label = (key: string): string =>
  key
    .replace(/Id(s?)$/, '$1')
    .replace(/[A-Z]/g, letter => ` ${letter.toLowerCase()}`)
    .replace(/^./, letter => letter.toUpperCase());

const isBlank = (value: unknown): boolean =>
  value === false || (typeof value === 'object' && value !== null && Object.keys(value).length === 0);

function words(value: unknown, wording: Wording): string {
  if (Array.isArray(value)) return value.map(part => words(part, wording)).join(', ');
  if (typeof value === 'string') return wording.name(value) || 'empty';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (value === null || typeof value !== 'object') return String(value ?? 'none');
  return Object.entries(value)
    .map(([key, part]) => `${wording.name(key) === key ? label(key) : wording.name(key)}: ${words(part, wording)}`)
    .join('; ');
}

/** An id says nothing unless it has a name. */
const isNameless = (key: string, value: unknown, wording: Wording): boolean =>
  /Ids?$/.test(key) && [value].flat().some(id => wording.name(String(id)) === String(id));

/** The arguments that somebody must see before confirming, as labels and words. */
export const cardDetails = (args: JsonObject, showsCells: boolean, wording: Wording): [string, string][] =>
  Object.entries(args)
    .filter(([key, value]) => !SAID.test(key) && !(showsCells && WRITTEN.test(key)) && !isBlank(value))
    .filter(([key, value]) => !isNameless(key, value, wording))
    .map(([key, value]) =>
      key === 'filter' ? ['Rows', wording.filter(value as Filter)] : [label(key), words(value, wording)],
    );
