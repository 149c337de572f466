import {afterAll, expect, test} from 'vitest';
import {
  configureConnector,
  listConnectors,
  setContact,
  testConnector,
} from '../../../zero-schema/enrich/connectors/verbs.ts';
import {previewFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {seal, unseal} from '../../core/secrets.ts';
import {startApp, until} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';

const [KEY, ENV_KEY] = ['stored-key-0123456789', 'environment-key-0123456789'];

/** Plays SerpApi, and like the real one repeats the key in its reply. */
async function searchService() {
  const site = await startMockSite(({url}, response) => {
    const key = url.searchParams.get('api_key');
    const results = [{link: 'https://acme.example/news', title: 'News'}];
    const good = key === KEY || key === ENV_KEY;
    response.writeHead(good ? 200 : 401, {'content-type': 'application/json'});
    response.end(
      JSON.stringify(
        good
          ? {search_metadata: {status: 'Success'}, key, organic_results: results}
          : {error: `Invalid API key ${key}`},
      ),
    );
  });
  afterAll(site.close);
  return {...site, keys: () => site.requests.splice(0).map(({url}) => url.searchParams.get('api_key'))};
}

const [usual, first, second] = [await searchService(), await searchService(), await searchService()];
const app = await startApp({SERPAPI_BASE_URL: usual.url, SERPAPI_API_KEY: ENV_KEY});

async function start() {
  const team = await app.team();
  const {recordIds} = await team.importRows([
    ['Name', 'Website'],
    ['Acme', 'acme.example'],
  ]);
  return {
    ...team,
    recordId: recordIds[0],
    search: () => team.fire(recordIds[0], 'serpapi'),
    configure: change => team.owner.call(configureConnector, {account: 'serpapi', ...change}),
    report: async (id = 'serpapi') =>
      (await team.viewer.call(listConnectors, {})).connectors.find(each => each.id === id),
  };
}

test('a stored key is sent, and is in no table, report or preview', async () => {
  const team = await start();
  await team.configure({baseUrl: `${first.url}/`, key: ` ${KEY}\n`});
  expect(await team.search()).toMatchObject({status: 'found', credits: 1});
  expect(first.keys()).toEqual([KEY]);

  const report = await team.report();
  expect(report).toMatchObject({need: null, keySource: 'stored', address: first.url, fires: 1, credits: 1});
  const preview = await team.viewer.call(previewFire, {
    recordId: team.recordId,
    packKey: 'news-page',
    stepId: 'serpapi',
  });
  expect(JSON.stringify([report, preview])).not.toContain(KEY);
  const tables = await app.sql`select tablename from pg_tables where schemaname = 'public'`;
  const rows = await Promise.all(tables.map(({tablename}) => app.sql`select t::text from ${app.sql(tablename)} t`));
  expect(JSON.stringify(rows)).toContain('(your key)');
  expect(JSON.stringify(rows)).not.toMatch(new RegExp(`${KEY}|${Buffer.from(KEY).toString('hex')}`));
  expect(await app.sql`select from pg_publication_tables where tablename = 'connector_keys'`).toHaveLength(0);
});

test('a stored key follows the address to another host only when asked to', async () => {
  const team = await start();
  await team.configure({baseUrl: first.url, key: KEY});
  await expect(team.configure({baseUrl: second.url})).rejects.toThrow(`was given for ${first.url}`);
  await expect(team.configure({baseUrl: null})).rejects.toThrow(`Enter a key for ${usual.url}`);
  await team.search();
  expect([first.keys(), second.keys()]).toEqual([[KEY], []]);

  await team.configure({baseUrl: second.url, keepKey: true});
  await team.search();
  expect([first.keys(), second.keys()]).toEqual([[], [KEY]]);
});

test("the environment's key goes only to the environment's address", async () => {
  const team = await start();
  await team.search();
  expect(usual.keys()).toEqual([ENV_KEY]);
  await team.configure({baseUrl: second.url, keepKey: true});
  expect(await team.report()).toMatchObject({need: 'key', keySource: null});
  await expect(team.search()).rejects.toThrow('SerpApi needs a key');
  await expect(team.owner.call(testConnector, {connector: 'serpapi'})).rejects.toThrow('needs a key');
  expect(second.keys()).toEqual([]);

  await team.configure({baseUrl: ''});
  expect(await team.report()).toMatchObject({need: null, keySource: 'environment'});
});

test('a test reports a refused key, and new settings clear the report', async () => {
  const team = await start();
  async function probe() {
    await team.owner.call(testConnector, {connector: 'serpapi'});
    return until(async () => (await team.report()).last);
  }
  await team.configure({baseUrl: first.url, key: 'a-mistyped-key'});
  const refused = await probe();
  expect(refused).toMatchObject({status: 'error', cause: 'bad-key'});
  expect(JSON.stringify(refused)).not.toContain('a-mistyped-key');

  await team.configure({key: KEY});
  expect(await team.report()).toMatchObject({last: null, credits: 0});
  expect(await probe()).toMatchObject({status: 'found'});
  expect(await team.report()).toMatchObject({credits: 1});
  expect(first.keys()).toEqual(['a-mistyped-key', KEY]);
});

test('settings belong to one workspace and its owners', async () => {
  const [team, other] = [await start(), await start()];
  await expect(team.editor.call(configureConnector, {account: 'brave', key: KEY})).rejects.toThrow('Only an owner');
  await team.configure({account: 'brave', key: KEY});
  await team.configure({account: 'google-news-rss', acceptTerms: true});
  const needs = async of => [(await of.report('brave')).need, (await of.report('google-news-rss')).need];
  expect([await needs(team), await needs(other)]).toEqual([
    [null, null],
    ['key', 'terms'],
  ]);
  await team.configure({account: 'brave', key: null});
  await team.configure({account: 'google-news-rss', acceptTerms: false});
  expect(await needs(team)).toEqual(['key', 'terms']);
});

test.each([
  [{baseUrl: 'ftp://search.example'}, 'must be a web address'],
  [{baseUrl: `https://search.example/?api_key=${KEY}`}, 'Everyone here can see the address'],
  [{key: `${KEY}\nsecond line`}, 'on one line'],
  [{account: 'wikidata', key: KEY}, 'takes no key'],
])('refuses %o without repeating it', async (change, words) => {
  const {message} = await (await start()).configure(change).catch(error => error);
  expect(message).toContain(words);
  expect(message).not.toContain(KEY);
});

test("requests carry the workspace's contact, as the preview shows", async () => {
  const team = await start();
  await team.owner.call(setContact, {contact: 'desk@team.test'});
  const {request} = await team.viewer.call(previewFire, {
    recordId: team.recordId,
    packKey: 'news-page',
    stepId: 'serpapi',
  });
  await team.search();
  expect(request.headers['user-agent']).toContain('desk@team.test');
  expect(usual.requests.pop().headers['user-agent']).toBe(request.headers['user-agent']);
});

test('a sealed secret opens only for its purpose and under its encryption key', () => {
  const {settings} = app.services;
  const sealed = seal(settings, KEY, 'here');
  expect(unseal(settings, sealed, 'here')).toBe(KEY);
  expect(unseal(settings, sealed, 'there')).toBeUndefined();
  expect(unseal({WINNOW_ENCRYPTION_KEY: '0'.repeat(64)}, sealed, 'here')).toBeUndefined();
});
