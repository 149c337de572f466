import {afterAll, expect, test} from 'vitest';
import {SOURCE_PAGES} from '../../connectors/sample/ground-truth.ts';
import {accept} from '../../zero-schema/review/triage/verbs.ts';
import {zql} from '../../zero-schema/schema.ts';
import * as verbs from '../../zero-schema/sources/verbs.ts';
import {monthlySpend} from '../enrich/requests/ledger.ts';
import {startApp, until} from '../testing/app.ts';
import {startMockSite} from '../testing/mock-site.ts';
import {listOf, samplePool, watchPool} from './testing/pool.ts';

const JINA_TEXT = `Tide tables drawn by script. ${'The harbour office prints them weekly. '.repeat(20)}`;
const service = await startMockSite(({url}, response) => {
  const json = (body: object) =>
    response.writeHead(200, {'content-type': 'application/json'}).end(JSON.stringify(body));
  if (url.pathname === '/search') return json({results: [{url: `${url.origin}/tides`, title: 'Tides', content: ''}]});
  if (url.pathname.startsWith('/http'))
    return json({data: {url: url.pathname.slice(1), title: 'Tide tables', content: JINA_TEXT}});
  if (url.pathname !== '/tides') return response.writeHead(404).end();
  response.writeHead(200, {'content-type': 'text/html'}).end('<div id="root"></div><script src="/app.js"></script>');
});
afterAll(service.close);
const app = await startApp({
  TAVILY_BASE_URL: service.url,
  TAVILY_API_KEY: 'tvly-test-key-0001',
  JINA_BASE_URL: service.url,
});

test('a search keeps its exact query, engines, candidates, picks, notes and receipt', async () => {
  const {owner} = await app.team();
  const pool = await samplePool(app, owner, listOf('missing'));
  const query = '"night shelter"  evaluation ';
  const asked = await owner.call(verbs.searchSources, {sheetId: pool.sheetId, query, engines: ['google', 'bing']});
  const {url} = SOURCE_PAGES.pdf;
  expect((await pool.searched(asked)).candidates.map(each => each.url)).toContain(url);
  await owner.call(verbs.promoteResult, {...asked, url});
  await owner.call(verbs.noteSearch, {...asked, notes: 'The rest is news.', status: 'exhausted'});
  const search = await pool.searched(asked);
  expect(search).toMatchObject({
    query,
    engines: ['google', 'bing'],
    picks: [url],
    notes: 'The rest is news.',
    status: 'exhausted',
  });
  expect(await pool.get('pdf')).toMatchObject({
    verdict: 'verified-accessible',
    status: 'candidate',
    gate: {origin: 'searxng'},
  });
  const receipt = await app.db.run(zql.receipts.where('id', search.fireId).one());
  expect(new URL(receipt.exchanges[0].request.url).searchParams.get('engines')).toBe('google,bing');
  await expect(owner.call(verbs.promoteResult, {...asked, url: SOURCE_PAGES.gone.url})).rejects.toThrow('not among');
});

test('a dead source’s archived copy can take its place', async () => {
  const {owner} = await app.team();
  const pool = await samplePool(app, owner, listOf('gone'));
  const asked = await owner.call(verbs.searchSources, {
    sheetId: pool.sheetId,
    recordId: await pool.id('gone'),
    provider: 'wayback',
  });
  const [copy] = (await pool.searched(asked)).candidates;
  await owner.call(verbs.promoteResult, {...asked, url: copy.url});
  expect(await pool.get(copy.url)).toMatchObject({verdict: 'verified-accessible', label: SOURCE_PAGES.gone.title});
});

test('a paid search counts towards the monthly cap, and an unready provider says what it lacks', async () => {
  const {owner, workspaceId} = await app.team();
  const {sheetId} = await owner.call(verbs.importSources, {name: 'Empty'});
  const pool = await watchPool(app, owner, sheetId);
  await expect(owner.call(verbs.searchSources, {sheetId, query: 'tides'})).rejects.toThrow('needs the address');
  await app.sql`update workspaces set monthly_cap = 1 where id = ${workspaceId}`;
  const paid = {sheetId, query: 'tides', provider: 'tavily'} as const;
  expect((await pool.searched(await owner.call(verbs.searchSources, paid))).candidates).toHaveLength(1);
  expect((await monthlySpend(app.sql, workspaceId)).spent).toBe(1);
  await expect(owner.call(verbs.searchSources, paid)).rejects.toThrow('monthly cap');
});

test('Jina gives a candidate an excerpt, and a promoted source its whole text', async () => {
  const {owner} = await app.team();
  const {sheetId} = await owner.call(verbs.importSources, {name: 'Harbour'});
  await owner.call(verbs.configurePool, {sheetId, reader: 'jina'});
  const url = `${service.url}/tides` as const;
  await owner.call(verbs.importSources, {sheetId, text: url});
  const pool = await watchPool(app, owner, sheetId);
  await until(async () => (await pool.get(url)).ruling.excerpt.startsWith('Tide tables drawn'));
  const {id: recordId, label, verdict, ruling} = await pool.get(url);
  expect([label, verdict, ruling.excerpt.length <= 200]).toEqual(['Tide tables', 'thin', true]);
  expect((await owner.call(verbs.readSourceText, {recordId})).text).toBeNull();
  await owner.call(verbs.overrideVerdict, {recordId, verdict: 'verified-accessible'});
  await owner.call(verbs.promoteSources, {sheetId});
  await pool.settled();
  expect((await owner.call(verbs.readSourceText, {recordId})).text).toBe(JINA_TEXT);
});

test('accepted Pulse items are sent over as candidates', async () => {
  const team = await app.team();
  const sample = await team.sample();
  const fromSheetId = sample.sheetId;
  await expect(team.owner.call(verbs.importItems, {fromSheetId})).rejects.toThrow('No Entity Pulse item');
  const {items} = await team.fire(sample.idOf('Averlock'), 'site-feed', 'official-updates');
  await team.owner.call(accept, {itemId: items[0].id});
  const {sheetId} = await team.owner.call(verbs.importItems, {fromSheetId});
  const sources = await (await watchPool(app, team.owner, sheetId)).settled();
  expect(sources).toMatchObject([{url: items[0].url, status: 'candidate', gate: {origin: 'pulse'}}]);
  expect(sources[0].gate.ways[0].detail).toContain('Averlock Foundation');
});
