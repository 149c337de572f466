import type {Pack} from '../../sheets/targets/pack.ts';

const changes = (key: string, name: string): Pack => ({
  key,
  name,
  noun: name.toLowerCase(),
  want: 'links',
  shape: 'list',
  bundle: null,
  target: name,
  identity: {others: []},
  walk: 'all',
  steps: [],
});

export const PAGE_CHANGES = changes('page-change', 'Changed pages');
export const FACT_CHANGES = changes('fact-change', 'Changed facts');

/** They hold the changes that checks find. Nobody fires or edits them, so they are in no list of packs. */
export const changePack = (key: string): Pack | undefined =>
  [PAGE_CHANGES, FACT_CHANGES].find(pack => pack.key === key);
