import type {ColumnType} from '../../sheets/records/cell.ts';
import type {Pack} from '../../sheets/targets/pack.ts';
import {MATCHED_ID} from '../fires/templates.ts';

/** Where matches come from: a register that is loaded, or a service. */
export type Authority = {
  /** Goes into its packs' keys. */
  key: string;
  name: string;
  connector: 'register' | 'propublica' | 'ror' | 'reconcile';
  params: Record<string, string>;
};

export const loadedRegister = ({id, name}: {id: string; name: string}): Authority => ({
  key: id,
  name,
  connector: 'register',
  params: {register: id},
});

/** Every key of a pack that matches, or fills from a match, starts so. */
export const KEY_PREFIX = 'register-';

export const matchKeyOf = (authorityKey: string): string => `${KEY_PREFIX}match-${authorityKey}`;

export const matchPack = ({key, name, connector, params}: Authority, target = 'Register ID'): Pack => ({
  key: matchKeyOf(key),
  name: `Match in ${name}`,
  noun: 'match',
  want: 'register-match',
  shape: 'single',
  bundle: null,
  target,
  identity: {others: []},
  walk: 'until-found',
  steps: [{id: connector, connector, params, inChain: true}],
});

export type RegisterColumn = {column: string; label: string; type?: ColumnType; isWebsite?: boolean};

/** Any header, in the letters that a key may have. */
const shortCode = (text: string): string =>
  [...text.toLowerCase()]
    .reduce((sum, letter) => (Math.imul(sum, 131) + (letter.codePointAt(0) ?? 0)) >>> 0, 7)
    .toString(36);

export function columnPack(authority: Authority, {column, label, type, isWebsite}: RegisterColumn): Pack {
  const {key, connector, params} = authority;
  const target = isWebsite ? 'Website' : label;
  return {
    ...matchPack(authority, target),
    key: `${KEY_PREFIX}${key}-${shortCode(column)}`,
    name: target,
    noun: target.toLowerCase(),
    want: isWebsite ? 'register-website' : 'register-column',
    steps: [{id: connector, connector, params: {...params, id: `{{${MATCHED_ID}}}`, column}, inChain: true}],
    settings: {matchedBy: matchKeyOf(key), ...(type && {columnType: type})},
  };
}

export const SERVICES: readonly (Authority & {target: string; hint: string})[] = [
  {
    key: 'propublica',
    name: 'ProPublica',
    connector: 'propublica',
    params: {},
    target: 'EIN',
    hint: 'US non-profits, asked online',
  },
  {
    key: 'ror',
    name: 'ROR',
    connector: 'ror',
    params: {},
    target: 'ROR ID',
    hint: 'Research bodies and funders, asked online',
  },
  {
    key: 'reconcile',
    name: 'your reconciliation service',
    connector: 'reconcile',
    params: {},
    target: 'Reconciled ID',
    hint: 'The one on the Connectors page',
  },
];

export const SERVICE_MATCH_PACKS: readonly Pack[] = SERVICES.map(service => matchPack(service, service.target));

export const isMatchPack = ({want}: Pick<Pack, 'want'>): boolean => want === 'register-match';

/** The loaded register that a pack asks, if it asks one. */
export const registerOf = ({steps}: Pack): string | undefined =>
  steps.find(({connector}) => connector === 'register')?.params.register;
