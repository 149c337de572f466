import * as fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {CONNECTORS} from '../../registry.ts';
import {queryText} from './query-text.ts';
import {inputFor} from './testing/loopback.ts';

const first = (id, params, changes = {}) => CONNECTORS[id].converse(inputFor({params, ...changes})).next().value;
const sent = ({url, body}) => (body ? JSON.parse(body) : Object.fromEntries(new URL(url).searchParams));

test.each([
  ['serpapi', {query: 'a&api_key=b', timeRange: 'Week', country: 'GB'}, {q: 'a&api_key=b', tbs: 'qdr:w', gl: 'gb'}],
  ['serpapi-news', {query: 'seeds', timeRange: 'month'}, {engine: 'google_news', q: 'seeds when:31d'}],
  ['google-news-rss', {query: 'seeds', language: 'en-GB'}, {hl: 'en-GB', gl: 'GB', ceid: 'GB:en'}],
  [
    'gdelt',
    {query: '"QBT" co-op site:a-b.example', timeRange: 'year'},
    {query: 'QBT "co-op" domainis:a-b.example', timespan: '90d'},
  ],
  ['searxng', {query: 'seeds', engines: 'one, two words'}, {engines: 'one,two words', format: 'json'}],
  [
    'tavily',
    {query: '(site:a.example OR site:b.example) news'},
    {query: 'news', include_domains: ['a.example', 'b.example']},
  ],
  ['valyu', {query: 'seeds', limit: '100', timeRange: 'day'}, {max_num_results: 10, start_date: '2026-06-14'}],
  ['brave', {query: 'seeds', limit: '50', timeRange: 'year'}, {count: '20', freshness: 'py'}],
  ['hacker-news', {query: 'site:a.example'}, {query: 'a.example', restrictSearchableAttributes: 'url'}],
  ['firecrawl-map', {query: 'news'}, {url: 'https://thornmeade.example/', search: 'news'}],
  ['wayback', {url: 'a.example/x?y=1', date: '2020-03-01'}, {url: 'https://a.example/x?y=1', timestamp: '20200301'}],
  ['bluesky', {url: '@q.bsky.social'}, {actor: 'q.bsky.social', filter: 'posts_no_replies'}],
])('%s turns %j into its own parameters', (id, params, expected) => {
  expect(sent(first(id, params))).toMatchObject(expected);
});

test.each([
  ['serpapi', {query: 'site: news'}, /gap/],
  ['serpapi', {query: '"" news'}, /gap/],
  ['tavily', {query: 'seeds', limit: 'ten'}, /whole number/],
  ['google-news-rss', {query: 'seeds', limit: '0'}, /whole number/],
  ['searxng', {query: 'seeds', timeRange: '6m'}, /day, week, month, year/],
  ['brave', {query: 'word '.repeat(51)}, /50 words/],
  ['firecrawl-scrape', {url: 'unknown'}, /not a web address/],
  ['bluesky', {url: 'https://x.com/thornmeade'}, /not a Bluesky/],
  ['mastodon', {url: 'https://thornmeade.example/about'}, /not a Mastodon/],
  ['youtube', {url: 'https://www.youtube.com/watch?v=abc'}, /not a YouTube/],
  ['youtube', {url: 'https://vimeo.com/thornmeade'}, /not a YouTube/],
])('%s refuses %j before anything is sent', (id, params, reason) => {
  expect(first(id, params)).toMatchObject({cause: 'bad-input', credits: 0, reason: expect.stringMatching(reason)});
});

test.each(['@q@hall.example', 'q@hall.example', 'hall.example/users/q', 'https://other.example/@q@hall.example'])(
  'Mastodon reads %s from its home server',
  url => expect(first('mastodon', {url}).url).toBe('https://hall.example/@q.rss?limit=20'),
);

test('a base address keeps its prefix, and a missing one asks for set-up', () => {
  expect(first('searxng', {query: 'a'}, {baseUrl: 'https://s.example/searx/'}).url).toMatch('s.example/searx/search?');
  expect(first('searxng', {query: 'a'}, {baseUrl: ''}).cause).toBe('needs-setup');
});

test('Jina is sent a key only when there is one', () => {
  expect(first('jina', {}).key).toBeUndefined();
  expect(first('jina', {}, {hasKey: true}).key).toMatchObject({name: 'authorization'});
});

describe('queryText', () => {
  test.each([
    ['serpapi', 'The "Big" Fund -UK OR site:rival.example', 'The Big Fund UK or site rival.example'],
    ['searxng', '!!g Help :fr ?images <3', 'g Help fr images 3'],
    ['gdelt', 'Arts & Crafts, Inc.', 'Arts Crafts Inc.'],
    ['wikidata', 'Yes! (Wales)', 'Yes! (Wales)'],
  ])('for %s, %s becomes %s', (id, value, expected) => expect(queryText(id, value)).toBe(expected));

  test.each(['St Aldric’s Co-op', 'seed-bank.example', 'https://a.example/news', '127.0.0.1:8080', '種子の会'])(
    'leaves %s alone',
    value => expect(queryText('brave', value)).toBe(value),
  );

  test('no operator survives, however the pieces are put together', async () => {
    const piece = fc.constantFrom('"', '!', '-', ':', ' ', '\n', 'OR', 'site', 'a.b', '(', ')', '|', '?', '+');
    const holds = fc.property(fc.array(piece, {maxLength: 12}), pieces => {
      expect(queryText('searxng', pieces.join(''))).not.toMatch(/["!:()|\n]|(?:^| )(?:[-+?]|OR(?: |$))/);
    });
    await fc.assert(holds, {seed: 1, numRuns: 1000});
  });
});
