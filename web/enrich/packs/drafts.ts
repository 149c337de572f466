import {CATALOGUE, type ConnectorId} from '../../../zero-schema/catalogue.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import type {Pack, Step} from '../../../zero-schema/sheets/targets/pack.ts';

const newKey = (): string => `pack-${randomId(10).toLowerCase()}`;

export function newStep(connector: ConnectorId, others: readonly Step[]): Step {
  let [id, count] = [connector as string, 1];
  while (others.some(step => step.id === id)) id = `${connector}-${++count}`;
  const {label, params} = CATALOGUE[connector];
  const query = others.find(step => step.params.query?.includes('{{'))?.params.query ?? '{{name}}';
  return {
    id,
    connector,
    ...(count > 1 && {label: `${label} ${count}`}),
    params: params.some(param => param.name === 'query' && param.required) ? {query} : {},
    inChain: true,
  };
}

export const newPack = (): Pack => ({
  key: newKey(),
  name: 'New pack',
  noun: 'new pack',
  want: 'links',
  shape: 'single',
  bundle: null,
  target: 'New pack',
  identity: {others: []},
  walk: 'until-found',
  steps: [newStep('searxng', [])],
});

export const copyOf = (pack: Pack): Pack => ({...pack, key: newKey(), name: `${pack.name} copy`, bundle: null});

/** Until a new pack's noun and target are typed in, they follow its name. */
export const renamed = (pack: Pack, name: string, isNew: boolean): Pack => ({
  ...pack,
  name,
  noun: isNew && pack.noun === pack.name.toLowerCase() ? name.toLowerCase() : pack.noun,
  target: isNew && pack.target === pack.name ? name : pack.target,
});

export const withStep = (pack: Pack, changed: Step): Pack => ({
  ...pack,
  steps: pack.steps.map(step => (step.id === changed.id ? changed : step)),
});
