import {expect, test} from 'vitest';
import {CONNECTORS} from '../../registry.ts';
import {jinaPage, SERVICES, STORY, scraped} from './testing/invented-replies.ts';
import {answer, fire, inputFor} from './testing/loopback.ts';

const down = why => ({
  results: [],
  unresponsive_engines: [
    ['one', why],
    ['two', why],
  ],
});

test.each([
  ['serpapi', 429, {error: 'Your account has run out of searches.'}, {cause: 'no-credit', credits: 0}],
  ['serpapi', 429, {error: 'Hourly throughput exceeded.'}, {cause: 'throttled'}],
  ['serpapi', 400, {error: 'Unsupported location.'}, {cause: 'bad-query', credits: 0}],
  ['serpapi', 200, {search_metadata: {status: 'Error'}, error: 'Try again.'}, {cause: 'service-down'}],
  ['serpapi', 200, {search_metadata: {status: 'Processing'}}, {cause: 'service-down'}],
  [
    'firecrawl-map',
    429,
    {success: false, error: 'Please retry after 41s'},
    {cause: 'throttled', retryAfterSeconds: 41},
  ],
  ['firecrawl-map', 200, {success: false, error: 'Crawler crashed', links: []}, {cause: 'service-down'}],
  ['firecrawl-scrape', 200, {success: false, code: 'SCRAPE_DNS_RESOLUTION_ERROR'}, {cause: 'dns', credits: 1}],
  ['firecrawl-scrape', 200, scraped({statusCode: 404}), {cause: 'gone', credits: 1}],
  ['firecrawl-scrape', 200, scraped({statusCode: 429}), {cause: 'blocked'}],
  ['firecrawl-scrape', 200, scraped({}, ' '), {cause: 'unreadable', credits: 1}],
  ['firecrawl-scrape', 200, scraped({contentType: 'application/pdf'}, 'JVBERi0x'), {cause: 'unreadable'}],
  ['firecrawl-scrape', 403, {success: false, error: 'This website is not supported'}, {cause: 'blocked'}],
  ['firecrawl-scrape', 408, {success: false, code: 'SCRAPE_TIMEOUT'}, {cause: 'timeout'}],
  ['jina', 200, jinaPage({warning: 'Target URL returned error 403: Forbidden'}), {cause: 'blocked'}],
  ['jina', 200, jinaPage({httpStatus: 410}), {cause: 'gone'}],
  ['jina', 200, jinaPage({warning: 'This page maybe requiring CAPTCHA'}), {cause: 'blocked'}],
  ['jina', 200, jinaPage({content: ''}), {cause: 'unreadable'}],
  ['jina', 429, {data: null, message: 'Slow down', retryAfter: 9}, {cause: 'throttled', retryAfterSeconds: 9}],
  ['jina', 422, {data: null, message: 'Domain could not be resolved'}, {cause: 'dns'}],
  ['jina', 451, {data: null, message: 'Anonymous access blocked'}, {cause: 'blocked'}],
  ['gdelt', 200, 'Please limit requests to one every 5 seconds, for larger queries', {cause: 'throttled'}],
  ['gdelt', 200, 'The specified phrase is too short.', {cause: 'bad-query'}],
  ['google-news-rss', 503, '<html>Sorry</html>', {cause: 'throttled'}],
  ['google-news-rss', 200, '<html><form action="https://consent.google.com/save">Agree</form>', {cause: 'blocked'}],
  ['google-news-rss', 200, '<rss version="2.0"><channel><title>Search</title>', {cause: 'unreadable'}],
  ['searxng', 200, down('CAPTCHA'), {cause: 'service-down', reason: expect.stringContaining('one (CAPTCHA)')}],
  ['searxng', 200, down('Suspended: too many requests'), {cause: 'throttled'}],
  ['searxng', 403, 'Forbidden', {cause: 'needs-setup', advice: expect.stringContaining('search.formats')}],
  ['searxng', 404, 'Not found', {cause: 'needs-setup'}],
  ['tavily', 432, {detail: {error: 'Over the plan'}}, {cause: 'no-credit', credits: 0}],
  ['tavily', 200, {results: [{url: 'javascript:alert(1)'}, 7]}, {cause: 'unreadable'}],
  ['brave', 422, {error: {code: 'SUBSCRIPTION_TOKEN_INVALID'}}, {cause: 'bad-key'}],
  ['brave', 429, {error: {code: 'QUOTA_LIMITED'}}, {cause: 'no-credit', outcome: 'error'}],
  ['brave', 422, {error: {code: 'VALIDATION', detail: 'Bad country'}}, {cause: 'bad-query'}],
  ['valyu', 200, {success: false, error: 'Insufficient credits', results: []}, {cause: 'no-credit'}],
  ['valyu', 206, {success: true, results: []}, {cause: 'service-down'}],
  ['wikidata', 200, {error: {code: 'maxlag', info: 'Waiting'}}, {cause: 'throttled'}],
  ['wikidata', 200, {error: {code: 'badvalue', info: 'No such language'}}, {cause: 'bad-query'}],
  ['bluesky', 400, {error: 'InvalidRequest', message: 'Profile not found'}, {cause: 'gone'}],
  ['mastodon', 404, 'Not found', {cause: 'gone'}],
  ['youtube', 404, '<html>Error 404</html>', {cause: 'service-down'}],
  ['wordpress', 401, {code: 'rest_login_required', message: 'Sign in'}, {cause: 'blocked'}],
  ['feed', 200, '<html><body>This domain is for sale</body></html>', {cause: 'gone'}],
])('%s, answering %i with %j, has failed', async (id, status, body, expected) => {
  const result = await fire(id, [answer(body, status)], {params: SERVICES[id].params});
  expect(result).toMatchObject({...expected, items: [], advice: expect.stringMatching(/\w/)});
});

test('unsafe addresses are dropped and counted, and the rest are kept', async () => {
  const results = [{url: 'data:text/html,hello'}, {url: STORY, title: 'A\0 b\n c'}];
  expect(await fire('searxng', [answer({results})], {params: {query: 'seeds'}})).toMatchObject({
    items: [{url: STORY, title: 'A b c'}],
    notes: ['Dropped 1 result without a web address.'],
  });
});

test.each(['dns', 'timeout'])('a paid request that ends in %s fails with that cause', cause => {
  const conversation = CONNECTORS.serpapi.converse(inputFor({params: {query: 'seeds'}}));
  conversation.next();
  const {value} = conversation.next({ok: false, cause, message: 'No reply.'});
  expect(value).toMatchObject({outcome: 'error', cause, reason: 'No reply.'});
});
