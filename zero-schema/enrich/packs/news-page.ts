import type {Pack} from '../../sheets/targets/pack.ts';

const INDEX_QUERY = 'site:{{domain}} news OR blog OR press OR stories';

export const NEWS_PAGE: Pack = {
  key: 'news-page',
  name: 'News page',
  noun: 'news page',
  want: 'news-page',
  shape: 'single',
  bundle: null,
  target: 'News page',
  identity: {others: []},
  walk: 'until-found',
  steps: [
    {id: 'site', connector: 'site', params: {}, inChain: true},
    {id: 'wikidata', connector: 'wikidata', params: {}, inChain: true},
    {id: 'searxng', connector: 'searxng', params: {query: INDEX_QUERY}, inChain: true},
    {id: 'serpapi', connector: 'serpapi', params: {query: INDEX_QUERY}, inChain: true},
    {id: 'firecrawl-map', connector: 'firecrawl-map', label: 'Firecrawl', params: {query: 'news'}, inChain: true},
    {id: 'google-news-rss', connector: 'google-news-rss', params: {query: 'site:{{domain}}'}, inChain: false},
    {id: 'gdelt', connector: 'gdelt', params: {query: 'site:{{domain}}'}, inChain: false},
  ],
};
