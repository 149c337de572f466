import {once} from 'node:events';
import {createServer} from 'node:net';
import {expect, onTestFinished, test} from 'vitest';
import {PULSE_PACKS} from '../../../zero-schema/review/entity-pulse/packs.ts';
import {createHttpClient} from '../../http/client.ts';
import {CONNECTORS} from '../../registry.ts';
import {answer, fire, inputFor} from './testing/loopback.ts';

const first = (id, params) => CONNECTORS[id].converse(inputFor({params: {query: 'seeds', ...params}})).next().value;
const queryOf = (id, params) => Object.fromEntries(new URL(first(id, params).url).searchParams);
const BP = '"BP said" OR "BP has" OR "BP will" OR "BP announced"';

test.each([
  ['"BP"', `(${BP})`],
  ['BP of oil -us', `(${BP}) oil`],
  ['("BP" OR "Shell plc") "RNIB"', `(${BP} OR "Shell plc") RNIB`],
])('GDELT is sent no word under three characters for %s', (query, sent) => {
  expect(queryOf('gdelt', {query}).query).toBe(sent);
});

test('GDELT is given longer to connect than other hosts', async () => {
  const silent = createServer(socket => socket.resume().on('error', () => {}));
  await once(silent.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${silent.address().port}`;
  const client = createHttpClient({allowHosts: host, env: {}, limits: {connectMs: 50}});
  onTestFinished(() => client.close().then(() => void silent.close()));
  const request = {...first('gdelt'), url: `https://${host}/`, timeoutMs: 2500};
  const [patient, usual] = await Promise.all([client.send(request), client.send({...request, connectMs: undefined})]);
  expect([patient, usual].map(({message}) => message.includes('within 2.5 s'))).toEqual([true, false]);
});

test.each([
  [{'server-timing': 'total;dur=9, total_0_mojeek;dur=5'}, {}, 'not_found'],
  [{'server-timing': 'total;dur=9, total_0_wikipedia;dur=5'}, {}, 'error'],
  [{}, {engines: 'duckduckgo'}, 'error'],
  [{}, {}, 'not_found'],
])('an empty SearXNG search with an engine down, given %o and %o, is %s', async (headers, params, outcome) => {
  const body = {results: [], unresponsive_engines: [['duckduckgo', 'Suspended: CAPTCHA']]};
  const result = await fire('searxng', [answer(body, 200, headers)], {params: {query: 'seeds', ...params}});
  expect([result.outcome, `${result.reason} ${result.notes}`]).toEqual([
    outcome,
    expect.stringContaining('duckduckgo'),
  ]);
});

test('YouTube’s channel page is asked for with the consent cookie', async () => {
  const {requests} = await fire('youtube', [answer('', 404)], {params: {url: '@thornmeade'}});
  expect(requests[0].headers.cookie).toMatch(/^SOCS=/);
});

test('Google News is asked for an edition that speaks the language', () => {
  expect(['de', 'sv', 'en'].map(language => queryOf('google-news-rss', {language}).ceid)).toEqual([
    'DE:de',
    'SE:sv',
    'US:en',
  ]);
});

test('no built-in query names a sample site', () => {
  expect(JSON.stringify(PULSE_PACKS)).not.toContain('.example');
});

test('a Firecrawl scrape of X that gives no price counts 30 credits', async () => {
  const body = {success: true, data: {markdown: 'Some words', metadata: {url: 'https://x.com/thornmeade'}}};
  const {credits, requests} = await fire('firecrawl-scrape', [answer(body)], {
    params: {url: 'https://x.com/thornmeade'},
  });
  expect([credits, requests[0].json.proxy]).toEqual([30, 'auto']);
});

test('SerpApi’s hourly cap is waited out over the hour', async () => {
  const result = await fire('serpapi', [answer({error: 'Hourly limit exceeded.'}, 429)], {params: {query: 'seeds'}});
  expect(result).toMatchObject({outcome: 'rate_limited', renews: true, retryAfterSeconds: 1830, credits: 0});
});

test('Brave is sent only codes on its lists, and its refusal names the field', async () => {
  const spelt = ['pt', 'zh', 'zh-TW', 'ja', 'de-AT'].map(language => queryOf('brave', {language}).search_lang);
  expect(spelt).toEqual(['pt-br', 'zh-hans', 'zh-hant', 'jp', 'de']);
  expect(first('brave', {country: 'sg'})).toMatchObject({
    cause: 'bad-input',
    reason: expect.stringContaining('country SG'),
  });
  const error = {
    code: 'VALIDATION',
    detail: 'Unable to validate',
    meta: {errors: [{loc: ['query', 'freshness'], msg: 'Bad'}]},
  };
  expect((await fire('brave', [answer({error}, 422)], {params: {query: 'seeds'}})).reason).toContain('freshness: Bad');
});

test('Jina may return early, and its 401 without a key asks for one', async () => {
  const {cause, advice, requests} = await fire('jina', [answer({message: 'Blocked network'}, 401)]);
  expect([cause, advice, requests[0].headers['x-timeout']]).toEqual([
    'needs-setup',
    expect.stringContaining('Add a Jina key'),
    undefined,
  ]);
});
