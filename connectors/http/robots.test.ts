import {expect, test} from 'vitest';
import {get, serve, testClient, textOrCause} from './testing/loopback.ts';

const siteWith = (robots: string, status = 200) =>
  serve((request, response) => {
    if (request.url === '/robots.txt') return response.writeHead(status).end(robots);
    const location = request.url.split('?to=')[1];
    response.writeHead(location ? 301 : 200, location ? {location} : {}).end('page');
  });
const crawl = async (client, url) => textOrCause(await client.send(get(url, {crawl: true})));

test('obeys the group for Winnow, reads the file once, and leaves API calls alone', async () => {
  const site = await siteWith('User-agent: *\nDisallow: /\n\nUser-agent: winnow\nDisallow: /private');
  const client = testClient();
  expect(await Promise.all(['/', '/private/a'].map(path => crawl(client, site.origin + path)))).toEqual([
    'page',
    'robots',
  ]);
  expect(textOrCause(await client.send(get(`${site.origin}/private/api`)))).toBe('page');
  expect(site.paths()).toEqual(['/robots.txt', '/', '/private/api']);
});

test('asks the site that a redirect leads to', async () => {
  const [open, closed] = [await siteWith(''), await siteWith('User-agent: *\nDisallow: /')];
  expect(await crawl(testClient(), `${open.origin}/?to=${closed.origin}/`)).toBe('robots');
  expect(closed.paths()).toEqual(['/robots.txt']);
});

test.each([
  [404, 'page', 1],
  [403, 'page', 1],
  [429, 'page', 2],
  [503, 'service-down', 2],
])('a robots.txt that answers %i gives %s', async (status, result, reads) => {
  const site = await siteWith('User-agent: *\nDisallow: /', status);
  const client = testClient();
  expect([await crawl(client, site.origin), await crawl(client, site.origin)]).toEqual([result, result]);
  expect(site.paths().filter(path => path === '/robots.txt')).toHaveLength(reads);
});

test('reads the start of a huge file', async () => {
  const site = await siteWith(`User-agent: *\nDisallow: /\n${'# padding\n'.repeat(200_000)}`);
  expect(await crawl(testClient({limits: {maxBytes: 1_000_000}}), site.origin)).toBe('robots');
});

test('forgets the site asked for longest ago', async () => {
  const [first, second] = [await siteWith(''), await siteWith('')];
  const client = testClient({limits: {robotsSites: 1}});
  for (const site of [first, second, first]) await crawl(client, site.origin);
  expect(first.paths()).toEqual(['/robots.txt', '/', '/robots.txt', '/']);
});

test.each([
  ['', 500],
  ['Crawl-delay: 2', 2000],
  ['Crawl-delay: 86400', 10_000],
])('paces "%s" at %i ms', async (line, interval) => {
  const site = await siteWith(`User-agent: *\n${line}`);
  const asked = [];
  const client = testClient({pace: async (host, ms) => void asked.push([host, ms])});
  await crawl(client, `${site.origin}/?to=/moved`);
  await client.send(get(site.origin));
  expect(asked).toEqual([[`127.0.0.1:${site.port}`, interval]]);
});
