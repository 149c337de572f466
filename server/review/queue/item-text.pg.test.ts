import {afterAll, expect, onTestFinished, test} from 'vitest';
import {createHttpClient} from '../../../connectors/http/client.ts';
import {startApp} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {itemText} from './item-text.ts';
import {type Planted, plant} from './testing/plant.ts';

const {services, sql, team} = await startApp();

const PROSE = 'The fund will pay for three more years of work on the marsh, where wardens count the birds. '.repeat(6);
const PAGE = `<html><head><title>Marsh grant</title><meta property="og:site_name" content="Reed Gazette"></head><body>
  <nav><a href="/">Home</a></nav><article><h1>Marsh grant</h1><p>${PROSE}</p><script>alert(1)</script>
  <p>Write &lt;b&gt; for bold. ${PROSE}</p></article></body></html>`;

let isDown = true;
let openTransactions: number | undefined;
const site = await startMockSite(async ({url: {pathname}}, response) => {
  if (pathname === '/robots.txt') return response.end('User-agent: *\nDisallow: /private');
  if (pathname === '/flaky' && isDown) return response.writeHead(503).end();
  if (pathname === '/photo') return response.writeHead(200, {'content-type': 'image/png'}).end('PNG');
  const open = await sql`
    select from pg_stat_activity where datname = current_database() and state = 'idle in transaction'`;
  openTransactions = open.length;
  response.writeHead(200, {'content-type': 'text/html'}).end(PAGE);
});
afterAll(site.close);
const timesAsked = (path: string) => site.requests.filter(({url}) => url.pathname === path).length;

const people = await team();
const list = await people.importRows([['Name'], ['Alder Fund']]);

async function reader(item: Omit<Planted, 'title'>, recordId = list.idOf('Alder')) {
  const [id = ''] = await plant(sql, recordId, [{title: 'Marsh grant', ...item}]);
  return (retry = false, {actor} = people.viewer) => itemText(services, actor, id, retry);
}

test('a page is fetched once, outside any transaction, and comes back as plain text', async () => {
  const read = await reader({url: `${site.url}/story`});
  const [text] = await Promise.all([read(), read()]);
  expect(text).toMatchObject({readable: true, publisher: 'Reed Gazette', caveat: null});
  expect(text.readable && text.paragraphs).toEqual([PROSE.trim(), `Write <b> for bold. ${PROSE.trim()}`]);
  expect(await read()).toEqual(text);
  expect(timesAsked('/story')).toBe(1);
  expect(openTransactions).toBe(0);
  await expect(read(false, (await team()).owner)).rejects.toThrow('There is no such item.');
});

test('robots.txt is obeyed', async () => {
  const read = await reader({url: `${site.url}/private`});
  expect(await read()).toMatchObject({readable: false, why: expect.stringContaining('robots.txt')});
  expect(timesAsked('/private')).toBe(0);
});

test('a private address that is not allowed is refused', async () => {
  const http = createHttpClient({allowHosts: ''});
  onTestFinished(http.close);
  const [id = ''] = await plant(sql, list.idOf('Alder'), [{title: 'Inside', url: `${site.url}/inside`}]);
  const text = await itemText({...services, http}, people.owner.actor, id);
  expect(text).toMatchObject({readable: false, why: expect.stringContaining('WINNOW_ALLOW_HOSTS')});
  expect(timesAsked('/inside')).toBe(0);
});

test('a page that cannot be read says why, and its failure is not remembered', async () => {
  const read = await reader({url: `${site.url}/flaky`});
  expect(await read()).toMatchObject({readable: false, why: expect.stringContaining('503'), mayRetry: true});
  isDown = false;
  expect((await read()).readable).toBe(true);
  const photo = await reader({url: `${site.url}/photo`});
  expect(await photo()).toMatchObject({readable: false, why: expect.stringContaining('image/png')});
});

test('an unresolved Google News link is not fetched', async () => {
  const read = await reader({url: `${site.url}/rss/articles/abc`, details: {unresolved: true}});
  expect(await read()).toMatchObject({readable: false, why: expect.stringContaining('Google News')});
  expect(timesAsked('/rss/articles/abc')).toBe(0);
});

test("the sample reads its own pages and nobody else's", async () => {
  const {recordIds} = await people.sample();
  const [found] = (await people.fire(recordIds[0] ?? '')).items;
  expect((await itemText(services, people.owner.actor, found?.id ?? '')).readable).toBe(true);
  const read = await reader({url: `${site.url}/outside`}, recordIds[0]);
  expect(await read()).toMatchObject({readable: false, why: expect.stringContaining('The sample invents')});
  expect(timesAsked('/outside')).toBe(0);
});
