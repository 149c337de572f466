import {foldWords} from '../../core/fold.ts';
import {type Identity, NOBODY} from './identity.ts';
import type {Role, Roles} from './register.ts';

/** Each header takes the first role that it fits. */
const HEADERS: readonly [Role, RegExp][] = [
  ['aliases', /\b(?:alias(?:es)?|aka|dba|acronyms?|known as|doing business as|trading as)\b/],
  ['aliases', /\b(?:other|alt|alternat\w+|former|previous|working|trading|short|sort) ?names?\b/],
  ['number', /\b(?:f?ein|tax id|abn|siren|kvk|rsin|uei|ror(?: id)?|org(?:anisasjons|anisations)? ?(?:nr|nummer))$/],
  ['number', /\b(?:registration|registered|reg|charity|company|employer identification) ?(?:number|no|nr|num|id)$/],
  ['postcode', /\b(?:zip ?(?:code|5)?|post(?:al)? ?code|plz|code postal|postnummer)$/],
  ['city', /\b(?:city|town|locality|ort|stadt|ville|ciudad|plaats)(?: name)?$/],
  ['country', /\b(?:country|pays|pais)(?: name| code)?$/],
  ['region', /\b(?:state|province|bundesland)(?: name| code)?$|^(?:st|region)$/],
  ['street', /\b(?:street(?: address)?|strasse|rue|addr(?:ess)? ?(?:line)? ?\d)$/],
  ['address', /^(?!.*\b(?:e ?mail|web|website|internet|ip)\b).*\b(?:address|adresse|anschrift)$/],
];

/** Where it works or who to ask says nothing of where the organisation is registered. */
const ABOUT_ANOTHER = /\b(?:parent|funder|served|focus|target|beneficiary|person|pipeline)\b/;

export const headerWords = (header: string): string => foldWords(header.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'));

export function roleOfHeader(header: string): Role | undefined {
  const words = headerWords(header);
  const role = HEADERS.find(([, pattern]) => pattern.test(words))?.[0];
  return role && role !== 'number' && role !== 'aliases' && ABOUT_ANOTHER.test(words) ? undefined : role;
}

/** The roles that headers alone give away. */
export function rolesOfHeaders(headers: readonly string[]): Roles {
  const roles: Roles = {};
  for (const header of headers) {
    const role = roleOfHeader(header);
    if (role) roles[role] = [...(roles[role] ?? []), header];
  }
  return roles;
}

const AMERICAN = /\b([A-Z]{2}),? +(\d{5}(?:-\d{4})?)\b/;
const BRITISH = /\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b/i;
const CONTINENTAL = /(?<=[,\n] *)(\d{4,5}) +(?=\p{L})/u;

type Place = Pick<Identity, 'street' | 'city' | 'region' | 'postcode'>;

/** What can be told for sure of an address that is in one cell. */
function splitAddress(address: string): Place {
  const lines = (text: string): string[] => text.split(/\s*[,\n]\s*/).filter(line => line.trim());
  const american = AMERICAN.exec(address);
  const code = american ?? BRITISH.exec(address) ?? CONTINENTAL.exec(address);
  const before = lines(address.slice(0, code?.index));
  const [after = ''] = code && !american && code[1] ? lines(address.slice(code.index + code[0].length)) : [];
  const city = after || (american && before.length > 1 ? before.pop() : '');
  const postcode = american?.[2] ?? code?.[1] ?? code?.[0] ?? '';
  return {street: before.join(', ').trim(), city: city?.trim() ?? '', region: american?.[1] ?? '', postcode};
}

/** `cellsOf` gives the filled cells in a role. */
export function identityFrom(cellsOf: (role: Role) => string[]): Identity {
  const first = (role: Role): string => cellsOf(role)[0] ?? '';
  const several = (role: Role): string[] => cellsOf(role).flatMap(cell => cell.split(/\s*[;|\n]\s*/).filter(Boolean));
  const address = cellsOf('address').join(', ').slice(0, 500);
  const place = address ? splitAddress(address) : NOBODY;
  return {
    names: [...new Set([...cellsOf('name'), ...several('aliases')])],
    numbers: several('number'),
    website: first('website'),
    street: cellsOf('street').join(', ') || place.street,
    city: first('city') || place.city,
    region: first('region') || place.region,
    postcode: first('postcode') || place.postcode,
    country: first('country'),
  };
}
