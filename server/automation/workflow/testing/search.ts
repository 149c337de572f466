import {startMockSite} from '../../../testing/mock-site.ts';

export const PAID = ['serpapi', 'brave', 'tavily'] as const;
export type Paid = (typeof PAID)[number];

/** Plays SerpApi, Brave and Tavily. `state.answer` gives a status, or 0 for a reply with nothing in it. */
export async function startSearch() {
  const state = {
    answer: (_query: string, _connector: Paid): number | Promise<number> => 200,
    linkFor(query: string): string {
      const host = /^site:(\S+)/.exec(query)?.[1];
      return host ? `https://${host}/news/` : `https://news.example/${encodeURIComponent(query)}`;
    },
  };
  const queries: string[] = [];
  const site = await startMockSite(async ({url, body: sent}, response) => {
    const query = sent ? JSON.parse(sent).query : url.searchParams.get('q');
    queries.push(query);
    const status = await state.answer(query, sent ? 'tavily' : url.searchParams.has('api_key') ? 'serpapi' : 'brave');
    const link = state.linkFor(query);
    const hits = status === 200 ? [{link, url: link, title: query, snippet: query, description: query}] : [];
    const found = {type: 'search', organic_results: hits, web: {results: hits}, results: hits};
    response
      .writeHead(status || 200, {'content-type': 'application/json', 'retry-after': '0'})
      .end(JSON.stringify(status >= 400 ? {error: 'Refused'} : found));
  });
  return {...site, state, queries};
}
