import {afterAll, expect, test} from 'vitest';
import {startBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {configureConnector, testConnector} from '../../../zero-schema/enrich/connectors/verbs.ts';
import {startFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {PLATFORMS} from '../../../zero-schema/sheets/fields/profiles.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {callVerb} from '../../core/verbs/dispatch.ts';
import {createMigratedDatabase, startApp, until} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {askTurn} from '../requests/turns.ts';

// Two workers with two slots each, on one database.
const env = {DATABASE_URL: await createMigratedDatabase(), WINNOW_CONCURRENCY: '2'};
const [app, other] = [await startApp(env), await startApp(env)];
const sites = [];
afterAll(() => sites.map(site => site.close()));

async function serve(answer) {
  const site = await startMockSite(answer);
  sites.push(site);
  return site;
}
const organisations = count => [
  ['Name', 'Website'],
  ...Array.from({length: count}, (_, n) => [`Org ${n}`, `org${n}.example`]),
];
const ask = ({services}, lane, isClick) => inTransaction(services, ({sql}) => askTurn(sql, lane, isClick));

test('of ten fires asking two workers at once, one starts and the rest are lined up a pace apart', async () => {
  const lane = {key: 'lined', paceMs: 10_000};
  const waits = await Promise.all(Array.from({length: 10}, (_, n) => ask(n % 2 ? app : other, lane, false)));
  expect(waits.filter(wait => wait === 0)).toHaveLength(1);
  const [{turns}] =
    await app.sql`select extract(epoch from line_end - opens_at)::float8 / 10 as turns from paces where key = 'lined'`;
  expect(Math.round(turns)).toBe(3);
});

test('a turn that a click waits for is not given to bulk work', async () => {
  const lane = {key: 'kept', paceMs: 600_000};
  expect(await ask(app, lane, false)).toBe(0);
  expect(await ask(other, lane, true)).toBeGreaterThan(0);
  await app.sql`update paces set opens_at = now() where key = 'kept'`;
  expect(await ask(app, lane, false)).toBeGreaterThan(0);
  expect(await ask(other, lane, true)).toBe(0);
});

test("both workers keep to a service's pace", async () => {
  const service = await serve((_, response) =>
    response.writeHead(200, {'content-type': 'application/json'}).end('{"results":[]}'),
  );
  const team = await app.team();
  await team.owner.call(configureConnector, {account: 'searxng', baseUrl: service.url});
  const {recordIds} = await team.importRows(organisations(4));
  const fires = await Promise.all(recordIds.map(id => team.fire(id, 'searxng')));
  expect(fires.map(fire => fire.status)).toEqual(Array(4).fill('not_found'));
  // Four turns of a second were booked, one after another.
  const [{booked}] = await app.sql`
    select extract(epoch from free_at) * 1000 as booked from paces where key like ${`%${service.url}:%`}`;
  expect(booked - Math.min(...fires.map(fire => fire.startedAt))).toBeGreaterThan(3990);
});

test('a click overtakes the rows of a batch that wait for the same service', async () => {
  const service = await serve((_, response) =>
    response.writeHead(200, {'content-type': 'application/json'}).end('{"results":[]}'),
  );
  const team = await app.team();
  await team.owner.call(configureConnector, {account: 'searxng', baseUrl: service.url});
  const [bulk, single] = [
    await team.importRows(organisations(7)),
    await team.importRows([
      ['Name', 'Website'],
      ['Click', 'click.example'],
    ]),
  ];
  const batch = {sheetId: bulk.sheetId, bundleKey: 'news-page', filter: [], cap: 0, stepIds: ['searxng']};
  await callVerb(app.services, {...team.owner.actor, via: 'cli'}, startBatch, batch);
  await until(() => service.requests.length > 0);
  await team.fire(single.recordIds[0], 'searxng');
  await until(() => service.requests.length === 8);
  expect(service.requests.findIndex(({url}) => url.search.includes('click.example'))).toBeLessThan(7);
});

test('a Retry-After holds back every fire at that service, and none elsewhere', async () => {
  const service = await serve((_, response) => response.writeHead(429, {'retry-after': '900'}).end());
  const team = await app.team();
  await team.owner.call(configureConnector, {account: 'searxng', baseUrl: service.url});
  const {
    recordIds: [first, ...rest],
  } = await team.importRows(organisations(7));
  expect(await team.fire(first, 'searxng')).toMatchObject({status: 'rate_limited'});

  for (const recordId of rest) await team.owner.call(startFire, {recordId, packKey: 'news-page', stepId: 'searxng'});
  const waiting = () => app.sql`
    select from fires where workspace_id = ${team.workspaceId} and status = 'queued' and retry_at > now() + interval '10 minutes'`;
  await until(async () => (await waiting()).length === 6);
  // Six waiting fires would have filled all four slots.
  expect(await team.fire((await team.sample()).idOf('Averlock'), 'gdelt')).toMatchObject({status: 'found'});
  await team.owner.call(testConnector, {connector: 'searxng'});
  const tested = await until(
    async () => (await app.sql`select * from connector_tests where finished_at is not null`)[0],
  );
  expect(tested.reason).toContain('asked for a pause');
  expect(service.requests).toHaveLength(1);
  expect(await app.sql`select from paces where key like '%.example%'`).toHaveLength(0);
});

async function profilesSite(answer) {
  const site = await serve(({url}, response) =>
    url.pathname === '/' ? answer(response) : response.writeHead(404).end(),
  );
  const team = await app.team();
  const {recordIds} = await team.importRows([
    ['Name', 'Website'],
    ['Acme Trust', site.url],
  ]);
  return {
    team,
    recordId: recordIds[0],
    reads: () => site.requests.filter(({url}) => url.pathname === '/').length,
    fire: packKey => team.fire(recordIds[0], 'site', packKey),
  };
}

test('eight packs fired at once share one read, and firing one again reads afresh', async () => {
  let handle = 'acmetrust';
  const {fire, reads} = await profilesSite(response =>
    response.writeHead(200, {'content-type': 'text/html'}).end(
      `<title>Acme Trust</title><main>${'We make grants. '.repeat(40)}</main>
      <footer><a href="https://x.com/${handle}">X</a> <a href="https://www.linkedin.com/company/acme-trust">LinkedIn</a></footer>`,
    ),
  );
  const fires = await Promise.all(PLATFORMS.map(fire));
  expect(fires.map(({status}) => status)).toEqual(['found', 'found', ...Array(6).fill('not_found')]);
  expect(fires.filter(({receipt}) => receipt.exchanges[0].reused)).toHaveLength(7);
  await fire('website');
  expect(reads()).toBe(1);

  handle = 'acme_trust';
  expect((await fire('x')).items).toMatchObject([{url: 'https://x.com/acme_trust'}]);
  expect(reads()).toBe(2);
});

test('a failed read is not kept for later fires', async () => {
  const {fire, reads} = await profilesSite(response => response.writeHead(500).end());
  expect([(await fire('x')).status, (await fire('linkedin')).status, reads()]).toEqual(['error', 'error', 2]);
});
