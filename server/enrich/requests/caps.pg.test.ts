import {expect, onTestFinished, test} from 'vitest';
import {probeInput} from '../../../connectors/registry.ts';
import {CATALOGUE, CONNECTOR_IDS} from '../../../zero-schema/catalogue.ts';
import {cancelBatch, planBatch, retryBatch, setMonthlyCap} from '../../../zero-schema/enrich/batches/verbs.ts';
import {readSpending} from '../../../zero-schema/enrich/connectors/spending.ts';
import {configureConnector} from '../../../zero-schema/enrich/connectors/verbs.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {until} from '../../testing/until.ts';
import {startBulkApp} from '../batches/testing/bulk-app.ts';
import {KEY, listOf, searchPack} from '../batches/testing/paid-search.ts';
import {getAccess} from '../connectors/accounts.ts';
import {askModel, findModel} from '../models/ask.ts';
import {startMockModel} from '../models/testing/mock-model.ts';
import {askConnector} from './send.ts';

const {scene, rest, services, sql} = await startBulkApp();

/** Answers 200, and then breaks off. */
async function brokenService() {
  const site = await startMockSite((_, response) => {
    response.writeHead(200, {'content-length': '900'}).write('{"id":', () => response.destroy());
  });
  onTestFinished(site.close);
  return site;
}

const PAID = CONNECTOR_IDS.filter(id => CATALOGUE[id].credits > 0 && id !== 'model');

test.each(PAID)('%s stops at the monthly cap when every reply breaks', async connector => {
  const {owner, workspaceId} = await scene(listOf({Hit: 1}));
  const site = await brokenService();
  const {account, credits} = CATALOGUE[connector];
  await owner.call(configureConnector, {account, baseUrl: site.url, key: KEY});
  await owner.call(setMonthlyCap, {credits: 2 * credits});
  const access = await inTransaction(services, work => getAccess(work, {workspaceId, isSample: false}, connector));
  const service = {connector, access, input: probeInput(connector)};
  await Promise.all([1, 2, 3].map(() => askConnector({services}, {purpose: 'test', workspaceId}, service)));
  expect(site.requests).toHaveLength(2);
});

test.each(['chat', 'scoring', 'summary', 'review'])(
  'a model asked for %s does too, and shows in the spending',
  async purpose => {
    const {owner, workspaceId, sheetId} = await scene(listOf({Hit: 1}));
    const [mock, site] = [await startMockModel(), await brokenService()];
    onTestFinished(mock.close);
    await mock.useIn(sql, workspaceId);
    await sql`update connector_accounts set base_url = ${site.url} where workspace_id = ${workspaceId} and account = 'model'`;
    await owner.call(setMonthlyCap, {credits: 2});
    const model = await inTransaction(services, work => findModel(work, workspaceId));
    const question = {
      messages: [{role: 'user', text: 'Hello', content: 'Hello'}],
      maxTokens: 10,
      errand: {purpose, sheetId, userId: owner.userId},
    };
    await Promise.all([1, 2, 3, 4].map(() => askModel(services, model, question)));
    expect(site.requests).toHaveLength(2);
    expect(await owner.call(readSpending, {})).toMatchObject({
      person: [{name: 'owner', credits: 2}],
      sheet: [{requests: 2}],
    });
  },
);

test('a batch’s cap holds when every reply breaks', async () => {
  const {owner, run} = await scene(listOf({Hit: 10}));
  const site = await brokenService();
  await owner.call(configureConnector, {account: 'serpapi', baseUrl: site.url, key: KEY});
  expect(await run({cap: 3})).toMatchObject({spent: 3});
  expect(site.requests).toHaveLength(3);
});

test('lowering the monthly cap stops a running batch', async () => {
  const {owner, start, search} = await scene(listOf({Hit: 30}));
  search.hold();
  const batchId = await start();
  await until(() => search.requests.length === 8);
  await owner.call(setMonthlyCap, {credits: 8});
  search.release();
  await rest(batchId);
  expect(search.requests).toHaveLength(8);
});

test('a service that is down leaves its rows waiting, not in error, and Retry fills them', async () => {
  let isDown = true;
  const hit = {url: 'https://news.example/a', title: 'Empty 1'};
  const service = await startMockSite((_, response) =>
    response.writeHead(isDown ? 503 : 200).end(JSON.stringify({results: [hit]})),
  );
  onTestFinished(service.close);
  const steps = ['serpapi', 'searxng'].map(id => ({id, connector: id, params: {query: '{{name}}'}, inChain: true}));
  const {owner, run} = await scene(listOf({Empty: 3}), searchPack({steps}));
  await owner.call(configureConnector, {account: 'searxng', baseUrl: service.url});
  const batch = await run();
  expect(batch).toMatchObject({errors: 0, nothing: 3, waiting: 3, waitingFor: 'searxng'});
  isDown = false;
  await owner.call(retryBatch, {batchId: batch.id});
  expect(await rest(batch.id)).toMatchObject({found: 3, waiting: 0});
});

test('rows that wait for one host stay queued, so Cancel frees them at once', async () => {
  const site = await startMockSite((_, response) => response.end('<a href="/a">A</a> <a href="/b">B</a>'));
  onTestFinished(site.close);
  const rows = [['Name', 'Website'], ...Array.from({length: 60}, (_, n) => [`Fund ${n}`, `${site.url}/~${n}/`])];
  const steps = [{id: 'site', connector: 'site', params: {}, inChain: true}];
  const {owner, start, aim} = await scene(rows, searchPack({want: 'news-page', steps}));
  expect((await owner.call(planBatch, aim)).estimatedMs).toBeGreaterThanOrEqual(30_000);
  const batchId = await start();
  const count = async (status: string) =>
    (await sql`select from fires where batch_id = ${batchId} and status = ${status}`).length;
  await until(() => site.requests.length > 2);
  expect(await count('queued')).toBeGreaterThan(3);
  expect(await count('firing')).toBeLessThanOrEqual(2);
  await owner.call(cancelBatch, {batchId});
  expect(await count('queued')).toBe(0);
});
