import {expect, onTestFinished, test} from 'vitest';
import {startApp} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {readPage} from './read-page.ts';
import {sweepSnapshots} from './snapshots.ts';

const {services, sql, team} = await startApp();
const PROSE = `<h1>Grants</h1>${'<p>The fund gives small grants to village libraries all over the county each year.</p>'.repeat(12)}`;

async function scene(html: string) {
  const site = await startMockSite(({url}, response) =>
    url.pathname === '/robots.txt'
      ? response.writeHead(404).end()
      : response.setHeader('content-type', 'text/html').end(html),
  );
  onTestFinished(site.close);
  const {workspaceId} = await team();
  const read = (path: string, since?: number) =>
    readPage({services}, {purpose: 'page', workspaceId}, {url: site.url + path, purpose: 'test', since});
  return {read, workspaceId, pages: () => site.requests.filter(({url}) => url.pathname !== '/robots.txt').length};
}

test('readers share a read, and one content is one snapshot in its workspace', async () => {
  const {read, pages} = await scene(PROSE);
  const [first, second] = await Promise.all([read('/a', 0), read('/a', 0)]);
  expect([first.judgement.verdict, second.snapshotId, pages()]).toEqual(['verified-accessible', first.snapshotId, 1]);
  expect([(await read('/a')).snapshotId, pages()]).toEqual([first.snapshotId, 2]);
  expect((await (await scene(PROSE)).read('/a')).snapshotId).not.toBe(first.snapshotId);
});

test.each([
  ['<h1>This domain is for sale</h1>', 'dead'],
  ['<title>Courier - cookie consent</title><h1>Your privacy choices</h1><button>Agree</button>', 'unchecked'],
])('%s is %s', async (html, verdict) => {
  expect((await (await scene(html)).read('/story')).judgement.verdict).toBe(verdict);
});

test('an empty shell is drawn, and its receipt says so', async () => {
  const {read} = await scene(`<div id="app"></div><script>app.innerHTML = ${JSON.stringify(PROSE)}</script>`);
  const {judgement, result} = await read('/grants');
  expect(judgement.verdict).toBe('verified-accessible');
  expect(result.exchanges.at(-1).request.purpose).toContain('drawn in Chromium');
});

test('after a week, only the snapshots behind a finding are left', async () => {
  const people = await team();
  const {idOf} = await people.sample();
  const {id: fireId} = await people.fire(idOf('Averlock'));
  const {snapshotId} = await (await scene(PROSE)).read('/a');
  const bodies = () => sql`select from reply_bodies where fire_id = ${fireId}`.then(({length}) => length);
  const before = await bodies();
  await sql`update snapshots set read_at = now() - interval '8 days'`;
  await sweepSnapshots.run(undefined, {services});
  expect(await sql`select from snapshots where id = ${snapshotId}`).toHaveLength(0);
  expect([before > 1, await bodies()]).toEqual([true, before]);
});
