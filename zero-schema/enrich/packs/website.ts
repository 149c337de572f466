import type {Pack} from '../../sheets/targets/pack.ts';

const QUERY = '{{name}} official website';

/** Site follows an address that has moved, and says whether it is the right one. The others start from the name. */
export const WEBSITE: Pack = {
  key: 'website',
  name: 'Website',
  noun: 'website',
  want: 'website',
  shape: 'single',
  bundle: null,
  target: 'Website',
  identity: {others: []},
  walk: 'until-found',
  steps: [
    {id: 'site', connector: 'site', params: {}, inChain: true},
    {id: 'wikidata', connector: 'wikidata', params: {}, inChain: true},
    {id: 'searxng', connector: 'searxng', params: {query: QUERY}, inChain: true},
    {id: 'serpapi', connector: 'serpapi', params: {query: QUERY}, inChain: true},
    {id: 'brave', connector: 'brave', params: {query: QUERY}, inChain: true},
  ],
};
