import {execFile} from 'node:child_process';
import {join} from 'node:path';
import {promisify} from 'node:util';
import {parse} from 'csv-parse/sync';
import {DEFAULT_LIMITS} from '../../connectors/http/limits.ts';
import {distDir} from '../../server/core/paths.js';
import {searchPack} from '../../server/enrich/batches/testing/paid-search.ts';
import {fingerprintOf} from '../../server/ops/backup/format.ts';
import {readManifest} from '../../server/ops/backup/read-backup.ts';
import {startMockSite} from '../../server/testing/mock-site.ts';
import {CATALOGUE} from '../../zero-schema/catalogue.ts';
import {expect} from '../support/fixtures.ts';
import {downloaded, importCsv, row, typeInCell} from '../support/sheet.ts';
import {startCompose} from './compose-stack.ts';
import {acceptButton, acceptFirstRow, callVerb, fireOn, openPaidList, testOn} from './scene.ts';

const test = testOn(startCompose);

test('the compose file’s processes, with two servers and two workers, do the main job', async ({team, search}) => {
  const [{page: owner}, {page: colleague}] = await Promise.all([team.join('owner'), team.join('editor')]);
  const sheetId = await openPaidList(owner, colleague, search, 14, process.env.WINNOW_SECOND_URL);
  expect(new URL(colleague.url()).port).not.toBe(new URL(owner.url()).port);

  await acceptFirstRow(owner);
  await fireOn(colleague, 'hit2.example');
  await acceptButton(colleague).click();
  await expect(row(owner, 'hit2.example')).toContainText('Accepted');
  await typeInCell(owner, 'hit1.example', 'Name', 'Renamed');
  await expect(row(colleague, 'hit1.example')).toContainText('Renamed');

  await callVerb(owner, 'batch.start', {sheetId, bundleKey: 'mention', cap: 10});
  await expect(owner.getByLabel('Active fire')).toHaveText(/^10 fired: 10 found.* 10 credits · 2 capped$/);
  await expect(colleague.getByRole('button', {name: 'To review 10'})).toBeVisible();
  expect(search.requests).toHaveLength(12);
  expect(new Set(search.queries()).size).toBe(12);

  await colleague.getByRole('button', {name: 'Export'}).click();
  await colleague.getByLabel('A CRM').check();
  const file = await downloaded(colleague, () => colleague.getByRole('button', {name: 'Download'}).click());
  const records = parse(file, {bom: true, columns: true});
  expect(records).toHaveLength(14);
  expect(records.slice(0, 3)).toMatchObject([
    {Name: 'Renamed', Mention: 'https://news.example/Hit%201'},
    {Name: 'Hit 2', Mention: 'https://news.example/Hit%202'},
    {Name: 'Hit 3', Mention: ''},
  ]);
});

const SHARED_ROWS = 14;

const SHARED_LIMITS = [
  {
    limit: 'a service',
    paceMs: CATALOGUE.searxng.paceMs,
    want: 'links',
    step: {id: 'searxng', connector: 'searxng', params: {query: '{{name}}'}, inChain: true},
    answer: JSON.stringify({results: [{url: 'https://news.example/hit', title: 'Hit', content: 'About it'}]}),
  },
  {
    limit: 'one host',
    paceMs: DEFAULT_LIMITS.paceMs,
    want: 'x',
    step: {id: 'site', connector: 'site', params: {}, inChain: true},
    answer: `<title>Hit</title><main>${'We make grants. '.repeat(40)}</main><footer><a href="https://x.com/hit">X</a></footer>`,
  },
];

for (const {limit, paceMs, want, step, answer} of SHARED_LIMITS) {
  test(`two workers share a batch, and the pace at ${limit}`, async ({team, sql}) => {
    const seen: {at: number; worker?: string}[] = [];
    const workers = () => new Set(seen.map(({worker}) => worker));
    const bothAsked = Promise.withResolvers<void>();
    const site = await startMockSite(async ({url, headers}, response) => {
      if (!/^\/(search|hit)/.test(url.pathname)) return response.writeHead(404).end();
      if (!/proof/i.test(url.href)) {
        seen.push({at: performance.now(), worker: /worker-\d/.exec(headers['user-agent'] ?? '')?.[0]});
        // With its replies held back, the first worker fills up and leaves rows to the other.
        if (workers().size === 2) bothAsked.resolve();
        await bothAsked.promise;
      }
      response.writeHead(200, {'content-type': step.id === 'site' ? 'text/html' : 'application/json'}).end(answer);
    });

    const {page} = await team.join('owner');
    await callVerb(page, 'connector.configure', {account: 'searxng', baseUrl: site.url});
    await callVerb(page, 'pack.save', {pack: searchPack({want, steps: [step]})});
    const rows = ['proof', ...Array(SHARED_ROWS).keys()].map(name => `Hit ${name},${site.url}/hit${name}`);
    await importCsv(page, ['Name,Website', ...rows].join('\n'));
    const sheetId = new URL(page.url()).pathname.split('/')[2] ?? '';
    // One accepted result unlocks bulk fire.
    await callVerb(page, 'fire.start', {recordId: `${sheetId}-1`, packKey: 'mention'});
    const firstItem = async () => (await sql`select id from items where sheet_id = ${sheetId}`)[0]?.id;
    await expect.poll(firstItem).toBeDefined();
    await callVerb(page, 'item.accept', {itemId: await firstItem()});

    const startedAt = performance.now();
    const {batchId} = await callVerb(page, 'batch.start', {sheetId, bundleKey: 'mention'});
    await expect.poll(async () => (await callVerb(page, 'batch.get', {batchId})).status).toBe('done');
    site.close();

    const fires = await sql`select status from fires where batch_id = ${batchId}`;
    expect(fires.map(({status}) => status)).toEqual(Array(SHARED_ROWS).fill('found'));
    expect([...workers()].sort()).toEqual(['worker-1', 'worker-2']);
    // A busy machine can only make a request later. With a pace each, the two would come up to twice as early.
    expect(seen.filter(({at}, turn) => at - startedAt < turn * paceMs - 50)).toEqual([]);
    expect(seen.length).toBeGreaterThanOrEqual(SHARED_ROWS);
  });
}

test('a backup is made with the server’s settings alone, as in its container', async ({sql: _}) => {
  const env = JSON.parse(process.env.WINNOW_SERVER_ENV ?? '{}');
  const file = join(env.WINNOW_DATA_DIR, 'winnow.gz');
  await promisify(execFile)(process.execPath, [join(distDir, 'cli.js'), 'backup', file], {env});
  expect((await readManifest(file)).keyFingerprint).toBe(fingerprintOf(env.WINNOW_ENCRYPTION_KEY));
});
