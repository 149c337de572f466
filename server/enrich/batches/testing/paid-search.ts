import type {Pack} from '../../../../zero-schema/sheets/targets/pack.ts';
import {startMockSite} from '../../../testing/mock-site.ts';

export const KEY = 'paid-key-7f3a9c1e55d04b68';

/** One paid step, which asks for the record's name. */
export const searchPack = (change: Partial<Pack> = {}): Pack => ({
  key: 'mention',
  name: 'Mention',
  noun: 'mention',
  want: 'links',
  shape: 'single',
  bundle: null,
  target: 'Mention',
  identity: {others: []},
  walk: 'until-found',
  steps: [{id: 'serpapi', connector: 'serpapi', params: {query: '{{name}}'}, inChain: true}],
  ...change,
});

/** Rows with a header, named "Hit 1", "Hit 2" and so on. The name tells the mock service how to answer. */
export const listOf = (counts: Record<string, number>) => [
  ['Name', 'Website'],
  ...Object.entries(counts).flatMap(([word, count]) =>
    Array.from({length: count}, (_, index) => [`${word} ${index + 1}`, `${word.toLowerCase()}${index + 1}.example`]),
  ),
];

/**
 * Plays SerpApi. "Empty" in a query finds nothing, "Down" fails until mended, a stray bracket is refused, and anything
 * else finds one link. Like a careless service, it echoes the key.
 */
export async function startPaidSearch() {
  const state = {isMended: false, gate: Promise.resolve(), open: () => {}};
  const site = await startMockSite(async ({url}, response) => {
    await state.gate;
    const query = url.searchParams.get('q') ?? '';
    const reply = (status: number, body: object) =>
      response
        .writeHead(status, {'content-type': 'application/json'})
        .end(JSON.stringify({...body, search_parameters: Object.fromEntries(url.searchParams)}));
    if (query.includes('((')) return reply(400, {error: `Unbalanced brackets in ${url.search}`});
    if (query.includes('Down') && !state.isMended) return reply(500, {error: 'Try later'});
    const link = {link: `https://news.example/${encodeURIComponent(query)}`, title: query, snippet: `About ${query}`};
    return reply(200, {organic_results: query.includes('Empty') ? [] : [link]});
  });
  return {
    ...site,
    queries: () => site.requests.map(({url}) => url.searchParams.get('q') ?? ''),
    mend: () => Object.assign(state, {isMended: true}),
    /** Keeps every reply back until `release`. */
    hold() {
      const {promise, resolve} = Promise.withResolvers<void>();
      Object.assign(state, {gate: promise, open: resolve});
    },
    release: () => state.open(),
  };
}
